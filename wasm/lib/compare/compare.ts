import { type Budget, checkBudget } from "../budget.js";
import type { Core } from "../core.js";
import { invalidArgument, ThoughtGraphError } from "../error.js";
import { loadCore } from "../load.js";
import type { Usage } from "../problems.js";
import { solve } from "../solve.js";
import type { SolveEvent } from "../solve-options.js";
import { Throttle } from "../throttle.js";
import { Gate } from "./gate.js";
import { fingerprintOf, readSaved, type SavedTrial, writeSaved } from "./saved.js";
import { summarize } from "./summary.js";
import { Trial } from "./trial.js";
import type { CompareOptions, Comparison, ComparisonRow } from "./types.js";

const OPTIONS = ["problems", "methods", "model", "saved", "concurrency", "signal", "budget", "prices", "onProgress"];

function checkDistinct(name: string, values: readonly unknown[]): void {
  const seen = new Set();
  for (const value of values) {
    if (typeof value !== "string") throw invalidArgument(`Each ${name} must be a string`);
    if (seen.has(value)) throw invalidArgument(`The ${name} "${value}" is given twice`);
    seen.add(value);
  }
}

function checkOptions(options: CompareOptions): void {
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
  if (options.signal && typeof options.signal.addEventListener !== "function")
    throw invalidArgument("options.signal must be an AbortSignal");
  checkDistinct("method", options.methods);
  checkBudget(options.budget, options.prices);
}

/** Problem by problem, so that the methods of a comparison that stops early have met the same problems. */
function trialsOf(core: Core, { problems, methods }: CompareOptions): Trial[] {
  const named = problems.map((problem, index) => ({ ...problem, id: problem?.id ?? String(index) }));
  checkDistinct(
    "problem id",
    named.map(({ id }) => id),
  );
  return named.flatMap((problem) => {
    const fingerprint = fingerprintOf(problem);
    return methods.map((method) => new Trial(core, problem, method, fingerprint));
  });
}

function budgetAfter(budget: Budget, before: Usage, after: Usage): Budget {
  const used = (key: Exclude<keyof Usage, "estimated" | "unpriced">) => after[key] - before[key];
  const less = (limit: number | undefined, amount: number) => limit && Math.max(0, limit - amount);
  return {
    replies: less(budget.replies, used("replies")),
    tokens: less(budget.tokens, used("promptTokens") + used("completionTokens")),
    cost: less(budget.cost, used("cost")),
  };
}

const keyOf = ({ method, problem }: ComparisonRow): string => JSON.stringify([method, problem]);

class Experiment {
  readonly #options: CompareOptions;
  readonly #trials: Trial[];
  /** Saved rows of methods or problems that this call leaves out. They are paid for, so they stay in `saved`. */
  readonly #others: SavedTrial[] = [];
  readonly #concurrency: number;
  readonly #gate: Gate;
  #budget: Budget | undefined;
  #isOverBudget = false;
  #replies = 0;
  #ended = 0;

  constructor(core: Core, options: CompareOptions) {
    this.#options = options;
    this.#concurrency = new Throttle(options.concurrency ?? 8).limit;
    this.#gate = new Gate(options.model, this.#concurrency);
    if (Object.values(options.budget ?? {}).some((limit) => limit !== undefined)) this.#budget = options.budget;
    this.#trials = trialsOf(core, options);
    const byKey = new Map(this.#trials.map((trial) => [keyOf(trial.row), trial]));
    for (const saved of options.saved === undefined ? [] : readSaved(options.saved)) {
      const trial = byKey.get(keyOf(saved.row));
      if (trial) trial.restore(saved);
      else this.#others.push(saved);
    }
  }

  async run(): Promise<Comparison> {
    const open = this.#trials.filter(({ row }) => row.status === "waiting" || row.status === "failed");
    this.#ended = this.#trials.length - open.length;
    const queue = open.values();
    const work = async () => {
      for (const trial of queue) {
        if (this.#options.signal?.aborted || this.#gate.shutBy || this.#isOverBudget) return;
        await this.#attempt(trial);
        // A model that answers at once must not keep timers, or a page, from running.
        await new Promise((resolve) => setTimeout(resolve));
      }
    };
    // A run can keep a budget only if no other spends from it meanwhile.
    await Promise.all(Array.from({ length: this.#budget ? 1 : Math.min(this.#concurrency, open.length) }, work));

    const comparison = this.#snapshot();
    if (!this.#gate.shutBy) return comparison;
    const { code, message, cause } = this.#gate.shutBy;
    throw Object.assign(new ThoughtGraphError(code, message, { cause }), { saved: comparison.saved });
  }

  async #attempt(trial: Trial): Promise<void> {
    const { signal, prices } = this.#options;
    const before = trial.row.usage;
    let failure: string | undefined;
    const onEvent = ({ type }: SolveEvent) => {
      if (type !== "reply") return;
      this.#replies++;
      this.#report(trial);
    };
    try {
      const model = this.#gate.modelFor(`${trial.problem.id}/${trial.method}/`);
      const { status } = await solve(trial.open(), {
        model,
        concurrency: this.#concurrency,
        budget: this.#budget,
        signal,
        prices,
        onEvent,
      });
      if (status === "waiting" && !signal?.aborted) this.#isOverBudget = true;
    } catch (error) {
      if (!this.#gate.shutBy) failure = error instanceof Error ? error.message : String(error);
    }
    trial.close(failure);
    this.#budget &&= budgetAfter(this.#budget, before, trial.row.usage);
    if (trial.row.status === "waiting") return;
    this.#ended++;
    this.#report(trial, trial.row);
  }

  #report({ method, problem }: Trial, row?: ComparisonRow): void {
    const counts = { ended: this.#ended, total: this.#trials.length, replies: this.#replies };
    try {
      this.#options.onProgress?.({ method, problem: problem.id, row, ...counts, snapshot: () => this.#snapshot() });
    } catch (cause) {
      this.#gate.shutBy ??= new ThoughtGraphError("callback_failed", `onProgress threw: ${cause}`, { cause });
    }
  }

  #snapshot(): Comparison {
    const states = this.#trials.map((trial) => trial.state());
    const rows = states.map(({ row }) => row);
    const begun = states.filter(({ row, run }) => run || row.status !== "waiting");
    return {
      status: rows.some((row) => row.status === "waiting") ? "waiting" : "done",
      rows,
      summary: this.#options.methods.map((method) => summarize(method, rows)),
      saved: writeSaved([...begun, ...this.#others]),
    };
  }
}

/**
 * Runs each method on each problem, and grades the answers. A budget or an abort gives a `waiting` comparison, and an
 * error that every run would meet, such as a bad key, throws; both carry `saved`, from which it goes on.
 */
export async function compare(options: CompareOptions): Promise<Comparison> {
  checkOptions(options);
  return new Experiment(await loadCore(), options).run();
}
