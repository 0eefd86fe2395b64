import type { Span } from "./types.js";

/** A stretch of one of the documents. They are counted from 0, and their pages from 1. */
export interface Passage {
  source: number;
  /** Where it stands in that document's text. */
  span: Span;
  /** The page on which it starts, if the document has `pages`. */
  page?: number;
}

/** Something that a source has and the merged document lacks. */
export interface Loss {
  kind: "figure" | "date" | "name" | "clause";
  text: string;
  source: number;
  /** Where it stands in that source. */
  span: Span;
  page?: number;
  /** A review has put it back. */
  restored?: boolean;
}

/** What one source says on a point of conflict. */
export interface ConflictVersion {
  source: number;
  text: string;
  /** Where it stands in that source. A run of the first release has none. */
  span?: Span;
  page?: number;
  /** What takes the place of the conflict's `span` if this version is chosen. */
  wording?: string;
  /** Where it stands in the answer, if the versions stand apart and no marker holds them. */
  keptAs?: Span;
}

/** A point on which the sources disagree. */
export interface Conflict {
  /** Where the answer gives it, if it does. */
  span?: Span;
  versions: ConflictVersion[];
  /** Which of the versions the answer has, once `prefer` or a review has settled it. */
  chosen?: number;
}

/** A passage that was left out on purpose. */
export interface DroppedPassage extends Passage {
  text: string;
  /**
   * - `same`, `covered`: another passage says the same, or that and more.
   * - `outranked`: it gave way in a conflict.
   * - `instruction`: the instruction asks to leave it out.
   * - `emptied`: it is a heading, and all that stood under it was dropped.
   */
  reason: "same" | "covered" | "outranked" | "instruction" | "emptied";
  by: "code" | "judge" | "prefer" | "review";
  /** What stands for it in the answer. */
  keptAs?: Span;
  /** A review has put it back. */
  restored?: boolean;
}

/** A sentence of the answer that is nearly a source's, and means something else. */
export interface ChangedMeaning {
  kind: "negation" | "duty" | "party" | "period" | "comparison" | "condition" | "exception" | "figure" | "name";
  text: string;
  span: Span;
  original: Passage & { text: string };
}

/** A reference, such as "clause 7", that may no longer lead where it did in its source. */
export interface BrokenReference {
  text: string;
  span: Span;
  /** Where the clause that it meant now stands, if it does. */
  target?: Span;
}

/** What code found by comparing a merged document with its sources. Sources are counted from 0. */
export interface Coverage {
  /** Each paragraph, heading, list item and table row of the answer, in order, and what it draws on. */
  paragraphs: { span: Span; sources: number[]; passages?: Passage[] }[];
  conflicts: Conflict[];
  lost: Loss[];
  /** Figures, dates and sentences of the answer that are in no source. */
  unsupported: { text: string; span: Span }[];

  // A run that ended in the first release has none of these, nor `passages`.
  dropped?: DroppedPassage[];
  changed?: ChangedMeaning[];
  references?: BrokenReference[];
  /** How many passages of the sources code has verified, how many a judge has, and which are left for a person. */
  verified?: { byCode: number; byJudge: number; toRead: (Passage & { text: string })[] };
}
