import type { Budget } from "../budget.js";
import type { Journal } from "../journal.js";
import type { Prices } from "../prices.js";
import type { ProblemOptions } from "../problem-options.js";
import type { Tasks, Usage } from "../problems.js";
import type { Model, Reading } from "../types.js";

/** A problem for a built-in task, without a method. */
export type CompareProblem<Name extends keyof Tasks = keyof Tasks> = {
  [Each in Name]: {
    /** Its place in the list, from 0, unless given. */
    id?: string;
    task: Each;
    input: Tasks[Each]["input"];
    /** Grades the answers of `keyword_counting` and `ranking`. No run sees it. */
    expected?: Tasks[Each]["answer"];
    reading?: Reading;
    options?: ProblemOptions;
  };
}[Name];

/** One method on one problem. */
export interface ComparisonRow {
  method: string;
  /** The problem's id. */
  problem: string;
  /** As in a run's result, or `failed` if the model gave an error in place of a reply. */
  status: "done" | "incomplete" | "failed" | "waiting";
  /** 0 for a right answer. A failed run has the error of an empty answer, and a waiting one has none. */
  error: number | null;
  solved: boolean;
  usage: Usage;
  /** Why it failed or is incomplete. */
  message?: string;
}

/** One method's rows. All but `waiting` and `usage` cover those that have ended, failed ones included. */
export interface MethodSummary {
  method: string;
  runs: number;
  solved: number;
  incomplete: number;
  failed: number;
  waiting: number;
  meanError: number | null;
  medianError: number | null;
  /** Prompt and completion tokens together, for one run. */
  meanTokens: number | null;
  meanCost: number | null;
  /** All that the method has used. */
  usage: Usage;
}

export interface Comparison {
  /** `waiting` while any row is. */
  status: "done" | "waiting";
  /** For each problem, a row for each method. */
  rows: ComparisonRow[];
  summary: MethodSummary[];
  /** JSON text from which `compare` goes on. With a journal, it is made when it is first read. */
  saved: string;
}

export interface CompareProgress {
  /** The run that has had a reply, or has ended. */
  method: string;
  problem: string;
  /** If it has ended. */
  row?: ComparisonRow;
  /** Runs that have ended, of `total`. */
  ended: number;
  total: number;
  /** The replies of this call. */
  replies: number;
  /** The comparison as it stands, with the runs under way in `saved`. */
  snapshot(): Comparison;
}

export interface CompareOptions {
  problems: readonly CompareProblem[];
  methods: readonly string[];
  model: Model;
  /** From an earlier call. Its replies are not asked for again, and its failed runs go on from where they failed. */
  saved?: string;
  /** Stores each reply as it arrives, and a later call goes on from it. What `saved` has and it lacks is moved in. */
  journal?: Journal;
  /** The most requests under way at once, across all runs. 8 unless given. */
  concurrency?: number;
  /** Stops at once, with a `waiting` comparison. */
  signal?: AbortSignal;
  /** Sends nothing more, waits for the replies under way, and gives a `waiting` comparison. */
  pause?: AbortSignal;
  /** For all the runs together, which then take turns. It covers this call, or with a journal the whole comparison. */
  budget?: Budget;
  prices?: Prices;
  onProgress?: (progress: CompareProgress) => void;
}
