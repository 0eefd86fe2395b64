import { checkBudget } from "../budget.js";
import { invalidArgument } from "../error.js";
import { checkJournal } from "../journal.js";
import { checkConcurrency } from "../throttle.js";
import type { CompareOptions } from "./types.js";

const OPTIONS = [
  "problems",
  "methods",
  "model",
  "saved",
  "journal",
  "concurrency",
  "signal",
  "pause",
  "budget",
  "prices",
  "onProgress",
];

/** @internal */
export function checkDistinct(name: string, values: readonly unknown[]): void {
  const seen = new Set();
  for (const value of values) {
    if (typeof value !== "string") throw invalidArgument(`Each ${name} must be a string`);
    if (seen.has(value)) throw invalidArgument(`The ${name} "${value}" is given twice`);
    seen.add(value);
  }
}

/** @internal */
export function checkOptions(options: CompareOptions): void {
  if (typeof options?.model !== "function")
    throw invalidArgument("options.model must be a function from a request to its reply");
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw invalidArgument(`options has the unknown key "${unknown}"; it takes ${OPTIONS.join(", ")}`);
  for (const name of ["problems", "methods"] as const) {
    if (!Array.isArray(options[name]) || options[name].length === 0)
      throw invalidArgument(`options.${name} must be a list of one or more`);
  }
  if (options.onProgress && typeof options.onProgress !== "function")
    throw invalidArgument("options.onProgress must be a function");
  for (const name of ["signal", "pause"] as const) {
    if (options[name] && typeof options[name].addEventListener !== "function")
      throw invalidArgument(`options.${name} must be an AbortSignal`);
  }
  if (options.journal !== undefined) checkJournal(options.journal, "options.journal");
  checkDistinct("method", options.methods);
  checkConcurrency(options.concurrency ?? 1);
  checkBudget(options.budget, options.prices);
}
