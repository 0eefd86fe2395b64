import type { Span } from "./types.js";

/** Something that a source has and the merged document lacks. */
export interface Loss {
  kind: "figure" | "date" | "name" | "clause";
  text: string;
  source: number;
  /** Where it stands in that source. */
  span: Span;
}

/** A point on which the sources disagree. */
export interface Conflict {
  /** Where the answer gives it, if it does. */
  span?: Span;
  versions: { source: number; text: string }[];
}

/** What code found by comparing a merged document with its sources. Sources are counted from 0. */
export interface Coverage {
  /** Each paragraph of the answer, and the sources that it draws on. A line of over 16 sources counts only once. */
  paragraphs: { span: Span; sources: number[] }[];
  conflicts: Conflict[];
  lost: Loss[];
  /** Figures and dates of the answer that are in no source. */
  unsupported: { text: string; span: Span }[];
}
