import { BudgetKeeper, type PaidReply } from "./budget.js";
import { messageOf, ThoughtGraphError } from "./error.js";
import type { Arrival, Job, JobOwner } from "./job.js";
import type { Prices } from "./prices.js";
import type { Result } from "./problems.js";
import type { CoreRun } from "./run.js";
import type { SolveEvent, SolveOptions } from "./solve-options.js";
import { Throttle } from "./throttle.js";
import type { Model, Note, UnsavedReply } from "./types.js";

/**
 * What became of some replies in the run's journal; `none` if it has no journal.
 * @internal
 */
export type Storing = "none" | "stored" | "failed";

/** What the runtime throws, such as for a string that is too long, gets a code like any other error. */
function asOwnError(error: unknown): ThoughtGraphError {
  if (error instanceof ThoughtGraphError) return error;
  const code = error instanceof RangeError ? "limit_exceeded" : "internal";
  return new ThoughtGraphError(code, messageOf(error), { cause: error });
}

/**
 * One call of `solve`: its model, budget and listener, its jobs, and how it ends.
 * @internal
 */
export class SolveCall implements JobOwner {
  readonly jobs = new Set<Job>();
  readonly throttle: Throttle;
  readonly budget: BudgetKeeper | undefined;
  /** Then its budget is for the whole run. */
  readonly hasJournal: boolean;
  readonly prices: Prices | undefined;
  readonly countsTokens: boolean;
  /** Set if the core may have missed a reply, which `saved` then lacks. */
  mayHaveLostReplies = false;
  readonly #run: CoreRun;
  readonly #wake: () => void;
  /** Those that no journal has. They stay here too, since the core may be unable to give them back. */
  readonly #unstored: UnsavedReply[] = [];
  #replies = 0;
  #failure: ThoughtGraphError | undefined;
  #hasEnded = false;

  constructor(
    run: CoreRun,
    readonly options: SolveOptions,
    wake: () => void,
  ) {
    const { budget, prices, concurrency } = options;
    this.#run = run;
    // A listener of its own, since two calls may share a signal.
    this.#wake = () => wake();
    this.throttle = new Throttle(concurrency ?? 8);
    this.hasJournal = run.journal !== undefined;
    this.budget = budget && new BudgetKeeper(budget, prices, run.call<PaidReply[]>("paidReplies"), this.hasJournal);
    this.prices = prices;
    this.countsTokens = Boolean(prices || this.budget?.limitsTokens);
    for (const signal of [options.signal, options.pause]) signal?.addEventListener("abort", this.#wake);
  }

  /** It waits for nothing. */
  get isAborted(): boolean {
    return this.options.signal?.aborted === true || this.#run.disposed;
  }

  /** It starts nothing more. */
  get isStopping(): boolean {
    return this.isAborted || this.#failure !== undefined || this.options.pause?.aborted === true;
  }

  modelFor(job: Job): Model {
    const { model, judge = model } = this.options;
    return job.asked.role === "judge" ? judge : model;
  }

  /** The first failure is the cause, and those after it may only follow from it. */
  fail(error: unknown): void {
    if (this.#failure) return;
    this.#failure = asOwnError(error);
    this.#wake();
  }

  onText({ id }: Job, text: string): void {
    this.emit({ type: "text", id, text });
  }

  onQueued(): void {
    if (this.isStopping) this.#wake();
  }

  onRetry(job: Job, retry: { reason: string; waitMs: number; rateLimited: boolean }): void {
    if (retry.rateLimited) this.throttle.rateLimited(this.jobs.size, retry.waitMs);
    if (this.isStopping && job.isIdle) this.#wake();
    else this.emit({ type: "retry", id: job.id, ...retry, concurrency: this.throttle.limit });
  }

  charge({ asked }: Job, { reply, spent, cut }: Arrival): void {
    if (!this.budget || !spent) return;
    const isWhole = typeof reply === "string" || !(reply.truncated || reply.refused || cut);
    this.budget.charge(spent, asked.promptTokens, cut === "byBudget" ? "cutByBudget" : isWhole ? "whole" : "other");
  }

  onReply({ id, asked }: Job, { reply, cut }: Arrival, storing: Storing, pending: number): void {
    if (cut || this.#hasEnded) return;
    if (storing !== "stored") this.#unstored.push({ id, reply });
    if (asked.check || storing === "failed" || !this.options.onEvent) return;
    const whole = typeof reply === "string" ? { text: reply } : reply;
    this.emit({ type: "reply", id, reply: whole, replies: ++this.#replies, pending });
  }

  emit(event: SolveEvent): void {
    if (!this.options.onEvent || this.#hasEnded) return;
    const fail = (cause: unknown) =>
      this.fail(new ThoughtGraphError("callback_failed", `onEvent threw: ${cause}`, { cause }));
    try {
      const returned: unknown = this.options.onEvent(event);
      if (returned instanceof Promise) returned.catch(fail);
    } catch (cause) {
      fail(cause);
    }
  }

  /** `finishJournal` stores what the journal still lacks. */
  async end(finishJournal: () => Promise<void> | undefined): Promise<Result> {
    for (const signal of [this.options.signal, this.options.pause]) signal?.removeEventListener("abort", this.#wake);
    this.#hasEnded = true;
    let result: Result | undefined;
    try {
      if (!this.#failure) result = this.#run.result();
    } catch (error) {
      this.#failure = asOwnError(error);
    }
    await finishJournal()?.catch((error) => {
      this.#failure ??= asOwnError(error);
    });
    if (this.#failure || !result) throw this.#withReplies(asOwnError(this.#failure));
    if (result.status === "done") return result;
    const { whyUnsaved, ...kept } = this.#keep();
    if (whyUnsaved) result.notes.push({ code: "not_saved", message: whyUnsaved });
    if (result.status === "waiting") result.notes.push(this.#whyWaiting(kept.saved !== undefined));
    return { ...result, ...kept };
  }

  /** The ways to the replies. */
  #keep(): { saved?: string; replies?: UnsavedReply[]; whyUnsaved?: string } {
    const replies = this.#unstored;
    if (this.#run.disposed) return { replies };
    try {
      return { saved: this.#run.save(), ...(this.mayHaveLostReplies && { replies }) };
    } catch (error) {
      const where = !this.hasJournal ? "`replies`" : `the journal${replies.length > 0 ? " and `replies`" : ""}`;
      return { replies, whyUnsaved: `There is no \`saved\` (${messageOf(error)}). The replies are in ${where}.` };
    }
  }

  /** A copy, since requests that fail together may share one error, and so may runs. */
  #withReplies(error: ThoughtGraphError): ThoughtGraphError {
    const { whyUnsaved, ...kept } = this.#keep();
    const message = whyUnsaved ? `${error.message.replace(/\.?$/, ".")} ${whyUnsaved}` : error.message;
    const { saved: _saved, replies: _replies, ...facts } = error;
    return Object.assign(new ThoughtGraphError(error.code, message, { cause: error.cause }), facts, kept);
  }

  #whyWaiting(isSaved: boolean): Note {
    const goOn = `go on${this.hasJournal ? " from its journal" : isSaved ? " from `saved`" : ""}.`;
    if (this.options.signal?.aborted) return { code: "aborted", message: `The run was stopped. It can ${goOn}` };
    if (this.options.pause?.aborted) return { code: "paused", message: `The run was paused. It can ${goOn}` };
    if (!this.budget?.short) return { code: "changed", message: `The run was changed as it ended. It can ${goOn}` };
    const budget = `The budget of ${this.budget.short} does not cover the most that the next request may use.`;
    const rest = this.hasJournal ? "It counts the whole run, which with a larger one can" : "The run can";
    return { code: "budget", message: `${budget} ${rest} ${goOn}` };
  }
}
