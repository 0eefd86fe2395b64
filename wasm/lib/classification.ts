import type { ProblemSettings } from "./problems.js";

export interface ClassificationInput<Label extends string = string, Multiple extends boolean = boolean> {
  /** Up to 200,000 `Item`s. A row may also be of an interface's type. */
  items: readonly (string | object)[];
  /** The labels, or what each one means. */
  labels: readonly Label[] | Readonly<Record<Label, string>>;
  /** What the label answers, such as `"Which team should handle this?"`. */
  question?: string;
  /** Gives each item a list of all the labels that apply, which may be empty. */
  multiple?: Multiple;
  /** The columns of a row that the model is shown. All unless given. */
  columns?: readonly string[];
}

export interface ClassificationProblem<Label extends string, Multiple extends boolean> extends ProblemSettings {
  task: "classification";
  input: ClassificationInput<Label, Multiple>;
  method?: "auto";
}

/** What one item gets. */
export type Labelled<Label = string, Multiple = boolean> = (Multiple extends true ? Label[] : Label) | null;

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
