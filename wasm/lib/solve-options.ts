import { type Budget, checkBudget } from "./budget.js";
import { invalidArgument } from "./error.js";
import { checkJournal, type Journal } from "./journal.js";
import type { Prices } from "./prices.js";
import { checkConcurrency } from "./throttle.js";
import type { Model, Reply } from "./types.js";

export type SolveEvent =
  /** A request has gone to the model. */
  | { type: "request"; id: string; prompt: string }
  /** Part of a reply, from a model that streams. After a `retry`, the text starts again. */
  | { type: "text"; id: string; text: string }
  /** A reply is in the run, and in its journal. `replies` counts those of this call; `pending` more are known to be needed. */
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
  /** Sends nothing more, and stops once the replies under way are in, since a provider bills them all the same. */
  pause?: AbortSignal;
  /** Keeps each reply as it arrives. If it has some already, the run goes on from them. */
  journal?: Journal;
  budget?: Budget;
  /** For `usage.cost` and `budget.cost`. */
  prices?: Prices;
  onEvent?: (event: SolveEvent) => void;
}

const OPTIONS = ["model", "judge", "concurrency", "signal", "pause", "journal", "budget", "prices", "onEvent"];

/** @internal */
export function checkOptions(options: SolveOptions): void {
  if (typeof options?.model !== "function")
    throw invalidArgument("options.model must be a function from a request to its reply");
  if (options.judge !== undefined && typeof options.judge !== "function")
    throw invalidArgument("options.judge must be a function from a request to its reply");
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw invalidArgument(`options has the unknown key "${unknown}"; it takes ${OPTIONS.join(", ")}`);
  if (options.onEvent && typeof options.onEvent !== "function")
    throw invalidArgument("options.onEvent must be a function");
  for (const name of ["signal", "pause"] as const) {
    if (options[name] && typeof options[name].addEventListener !== "function")
      throw invalidArgument(`options.${name} must be an AbortSignal`);
  }
  if (options.journal !== undefined) checkJournal(options.journal, "options.journal");
  checkConcurrency(options.concurrency ?? 1);
  checkBudget(options.budget, options.prices);
}
