import type { Budget, Prices } from "./budget.js";
import { Driver } from "./driver.js";
import { invalidArgument } from "./error.js";
import { loadCore } from "./load.js";
import type { AnswerOf, AnyTask, EvidenceOf, Problem, ProblemFor, Result, Tasks } from "./problems.js";
import { CoreRun, type Run } from "./run.js";
import type { Model, Reply } from "./types.js";

export type SolveEvent =
  /** A request has gone to the model. */
  | { type: "request"; id: string; prompt: string }
  /** Part of a reply, from a model that streams. After a `retry`, the text starts again. */
  | { type: "text"; id: string; text: string }
  /** A reply is in the run. `replies` counts those of this call; `pending` more are known to be needed. */
  | { type: "reply"; id: string; reply: Reply; replies: number; pending: number }
  | { type: "retry"; id: string; reason: string; waitMs: number; rateLimited: boolean; concurrency: number };

export interface SolveOptions {
  model: Model;
  /** Answers the requests whose `role` is `"judge"`. `model` unless given. */
  judge?: Model;
  /** The most requests under way at once. 8 unless given; it is lowered while the provider limits the rate. */
  concurrency?: number;
  /** Stops at once. The result is `waiting`, and has `saved`. */
  signal?: AbortSignal;
  budget?: Budget;
  /** For `usage.cost` and `budget.cost`. */
  prices?: Prices;
  onEvent?: (event: SolveEvent) => void;
}

const OPTIONS = ["model", "judge", "concurrency", "signal", "budget", "prices", "onEvent"];

function checkOptions(options: SolveOptions): void {
  if (typeof options?.model !== "function")
    throw invalidArgument("options.model must be a function from a request to its reply");
  if (options.judge !== undefined && typeof options.judge !== "function")
    throw invalidArgument("options.judge must be a function from a request to its reply");
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw invalidArgument(`options has the unknown key "${unknown}"; it takes ${OPTIONS.join(", ")}`);
  if (options.onEvent && typeof options.onEvent !== "function")
    throw invalidArgument("options.onEvent must be a function");
  if (options.signal && typeof options.signal.addEventListener !== "function") {
    throw invalidArgument("options.signal must be an AbortSignal");
  }
}

/** Runs the rest of a run against a model. */
export function solve<Answer, Evidence>(
  run: Run<Answer, Evidence>,
  options: SolveOptions,
): Promise<Result<Answer, Evidence>>;
/**
 * Runs a problem against a model. A budget or an abort gives a `waiting` result, and a failure of the provider throws;
 * both carry `saved`, from which the run goes on.
 */
export function solve<Name extends keyof Tasks>(
  problem: Problem<Name> & { task: Name },
  options: SolveOptions,
): Promise<Result<Tasks[Name]["answer"], Tasks[Name]["evidence"]>>;
// TypeScript explains only the last overload's mismatch, so this one takes the built-in tasks too.
/** Runs a problem of your own task, or of one that is known only at run time. */
export function solve<Task extends AnyTask>(
  problem: { task: Task } & ProblemFor<NoInfer<Task>>,
  options: SolveOptions,
): Promise<Result<AnswerOf<Task>, EvidenceOf<Task>>>;
export async function solve(problem: unknown, options: SolveOptions): Promise<Result> {
  checkOptions(options);
  if (problem instanceof CoreRun) return new Driver(problem, options).drive();
  const run = CoreRun.create(await loadCore(), problem);
  try {
    return await new Driver(run, options).drive();
  } finally {
    run.dispose();
  }
}
