import type { Core } from "./core.js";
import type { Coverage } from "./coverage.js";
import type { Document } from "./documents.js";

/**
 * Settles a conflict by keeping one of its versions, or puts back a passage that was dropped or lost. The numbers are
 * indices into the evidence as the merge gave it.
 */
export type MergeDecision = { conflict: number; keep: number } | { dropped: number } | { lost: number };

/** A stretch that two texts share, or that only the earlier or the later one has. */
export interface TextChange {
  kind: "same" | "removed" | "added";
  text: string;
}

/** What a person needs to go through a merge. */
export interface Reviews {
  /**
   * The merge after the decisions, with its evidence brought up to date. The last decision on a conflict wins. To undo
   * one, call this again without it.
   */
  reviewMerge(
    documents: readonly Document[],
    merge: { answer: string; evidence?: Coverage | undefined },
    decisions: readonly MergeDecision[],
  ): { answer: string; evidence: Coverage };
  /** A redline, word by word. `same` and `removed` spell `before`; `same` and `added` spell `after`. */
  changesBetween(before: string, after: string): TextChange[];
}

/** @internal */
export function reviews(core: Core): Reviews {
  return {
    // A whole result will do as `merge`, so only these two members cross.
    reviewMerge: (documents, merge, decisions) =>
      core.call("reviewMerge", documents, merge?.answer, merge?.evidence, decisions),
    changesBetween: (before, after) => core.call("changesBetween", before, after),
  };
}
