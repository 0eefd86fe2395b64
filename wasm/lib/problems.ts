import type { ClassificationEvidence, ClassificationInput, Labelled } from "./classification.js";
import type { Coverage } from "./coverage.js";
import type { Document } from "./documents.js";
import type { ExtractedRow, ExtractionEvidence, ExtractionInput } from "./extraction.js";
import type { Graph } from "./graph.js";
import type { ProblemOptions } from "./problem-options.js";
import type { JsonTaskDefinition, OwnProblem, OwnTask } from "./task-definition.js";
import type { Note, Reading, Span, UnsavedReply, Widened } from "./types.js";

type ListMethod = "auto" | "io" | "cot" | "tot" | "tot2" | "got";

/** The built-in tasks: what each takes and gives. */
export interface Tasks {
  sorting: {
    input: { numbers: readonly number[] };
    method: ListMethod;
    answer: number[];
    evidence: undefined;
  };
  set_intersection: {
    input: { set1: readonly number[]; set2: readonly number[] };
    method: ListMethod;
    /** In ascending order. */
    answer: number[];
    evidence: undefined;
  };
  keyword_counting: {
    input: {
      text: string;
      /** What to count, in plain words. `"countries"` unless given. */
      subject?: string;
      /** The terms of the subject, if you know them. */
      keywords?: readonly string[];
      /** `true` counts a term only in the case given, and `false` in any. Unless given, names keep their capital. */
      matchCase?: boolean;
      /** Gives the spellings of one thing, such as "US" and "United States", one key. Only for `auto`. */
      group?: boolean;
    };
    method: ListMethod | "got4" | "got8" | "gotx";
    answer: Record<string, number>;
    evidence: {
      positions: Record<string, Span[]>;
      /** The mentions that were left out for their case, if there are any. */
      otherCase?: Record<string, Span[]>;
      /** With `group`: for each key that has several spellings, how often each occurs. */
      groups?: Record<string, Record<string, number>>;
      /** The `keywords` with a count of 0, if there are any. The answer has no key for them. */
      absent?: string[];
    };
  };
  doc_merge: {
    input: {
      documents: readonly Document[];
      /** Such as `"meeting notes"`. */
      kind?: string;
      /** Guides the writing, such as `"leave out the small talk"`. Not for `verbatim`, which does not write. */
      instruction?: string;
      /** Settles each conflict for the earliest or the latest document that takes part in it. */
      prefer?: "first" | "last";
    };
    method: "auto" | "verbatim" | "io" | "cot" | "tot" | "got" | "got2";
    answer: string;
    evidence: Coverage;
  };
  ranking: {
    input: {
      /** Up to 2,000. For rows, see `RankingProblem`. */
      items: readonly string[];
      /** What makes an item better, in plain words, such as `"most urgent first"`. */
      criterion: string;
      /** Finds only this many of the best, which takes fewer replies. */
      top?: number;
    };
    method: "auto" | "io";
    /** Best first. */
    answer: string[];
    evidence: {
      /** Where each item of the answer stands in `items`. */
      indices: number[];
      /** The indices of the items that no usable reply ranked, and of the rows with nothing to show. */
      unranked: number[];
      /** The indices of the items on whose place the replies stayed evenly split. */
      tied: number[];
    };
  };
  classification: {
    input: ClassificationInput;
    method: "auto";
    /** For each item in order: its label, or with `multiple` its labels. `null` where it has none. */
    answer: Labelled[];
    evidence: ClassificationEvidence;
  };
  extraction: {
    input: ExtractionInput;
    method: "auto";
    answer: ExtractedRow[];
    evidence: ExtractionEvidence;
  };
}

export interface ProblemSettings {
  reading?: Reading;
  options?: ProblemOptions;
  /** Takes the place of the method's graph. */
  graph?: Graph;
}

/** A problem for one of the built-in tasks. */
export type Problem<Name extends keyof Tasks = keyof Tasks> = {
  [Each in Name]: ProblemSettings & {
    task: Each;
    input: Tasks[Each]["input"];
    /** `"auto"` unless given. */
    method?: Tasks[Each]["method"];
  };
}[Name];

/** A problem as a run holds it, whatever its task. */
export interface AnyProblem extends ProblemSettings {
  task: string;
  input: unknown;
  method?: string;
  /** Of a JSON task. */
  definition?: JsonTaskDefinition;
}

/** What a problem may have as its `task`. */
export type AnyTask = Widened<keyof Tasks> | OwnTask<never, unknown, unknown>;

/** The problem that a task takes. Where the task is known only at run time, so is what its problem must hold. */
export type ProblemFor<Task> = Task extends keyof Tasks
  ? Problem<Task>
  : Task extends OwnTask<infer Input, infer Answer, infer Evidence>
    ? OwnProblem<Input, Answer, Evidence>
    : Widened<AnyProblem>;

export type AnswerOf<Task> = Task extends keyof Tasks
  ? Tasks[Task]["answer"]
  : Task extends OwnTask<never, infer Answer, unknown>
    ? Answer | null
    : unknown;

export type EvidenceOf<Task> = Task extends keyof Tasks
  ? Tasks[Task]["evidence"]
  : Task extends OwnTask<never, unknown, infer Evidence>
    ? Evidence
    : unknown;

export interface Usage {
  replies: number;
  promptTokens: number;
  completionTokens: number;
  cost: number;
  /** Some replies came without token counts, so theirs are estimates. */
  estimated?: boolean;
  /** How many replies have no known cost, where others have one. The true cost is then more than `cost`. */
  unpriced?: number;
}

export interface Result<Answer = unknown, Evidence = unknown> {
  /**
   * `done`: every check that the task can make has passed. `incomplete`: `answer` is the best there is, and the notes
   * say what is wrong. `waiting`: there are requests to answer, and `answer` is empty.
   */
  status: "done" | "incomplete" | "waiting";
  answer: Answer;
  evidence?: Evidence;
  notes: Note[];
  usage: Usage;
  /** From `solve`, unless the run is done: the run so far, for `openRun`. */
  saved?: string;
  /** In place of `saved`, if the run is too large to save: the replies of that call which no journal has. */
  replies?: UnsavedReply[];
}
