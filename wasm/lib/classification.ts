import type { Item } from "./items.js";

export interface ClassificationInput {
  /** Up to 200,000. */
  items: readonly Item[];
  /** The labels, or what each one means. */
  labels: readonly string[] | Readonly<Record<string, string>>;
  /** What the label answers, such as `"Which team should handle this?"`. */
  question?: string;
  /** Gives each item a list of all the labels that apply, which may be empty. */
  multiple?: boolean;
  /** The columns of a row that the model is shown. All unless given. */
  columns?: readonly string[];
}

/** Each number is an index into `items`. */
export interface ClassificationEvidence {
  /** The items whose label is `null`. */
  unanswered: number[];
  /** Those of `unanswered` that the model read, and to which it said that no label fits. */
  noneFits: number[];
  /** The items on which the samples did not all agree, and those of `shortened`. */
  unsure: number[];
  /** What each sample said of an item on which they did not all agree. `null` is no label. */
  votes: { item: number; labels: (string | string[] | null)[] }[];
  /** The items that were too long for a prompt, so that the model saw only their start. */
  shortened: number[];
}
