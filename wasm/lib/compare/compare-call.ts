import { contextTokensFor } from "../context.js";
import type { Core } from "../core.js";
import { messageOf, ThoughtGraphError } from "../error.js";
import type { Result } from "../problems.js";
import type { CoreRun } from "../run.js";
import { solve } from "../solve.js";
import type { UnsavedReply } from "../types.js";
import { Assignment } from "./assignment.js";
import { Gate, NOT_SENT } from "./gate.js";
import { checkDistinct } from "./options.js";
import { fingerprintOf, isFinal, readSaved } from "./saved.js";
import { budgetLeft, type Spent, spentBy } from "./spending.js";
import { summarize } from "./summary.js";
import type { Trial } from "./trial.js";
import { type Caller, TrialSet } from "./trial-set.js";
import type { CompareOptions, Comparison, ComparisonRow } from "./types.js";

/** A call that is stopped from the start learns no context, and must not refuse a problem for want of it. */
const AMPLE_CONTEXT = 1_000_000;

/** Such an error says nothing about a method, and so must not count as its failure. */
function isOurFault({ code, message }: ThoughtGraphError): boolean {
  return code === "internal" || (code === "limit_exceeded" && message.includes("out of memory"));
}

/**
 * One call of `compare`.
 * @internal
 */
export class CompareCall implements Caller {
  readonly #options: CompareOptions;
  readonly #assignments: Assignment[];
  readonly #fingerprints: Map<string, string>;
  readonly #set: TrialSet;
  readonly #gate: Gate;
  readonly #hasBudget: boolean;
  /** One for each thing that a stop must reach, since Node warns of many listeners on one signal. */
  readonly #pauses = new Set<AbortController>();
  readonly #unsaved: UnsavedReply[] = [];
  /** In the order of the assignments. */
  #trials: Trial[] = [];
  #contextTokens: number | undefined;
  /** What the budget does not count. */
  #spentBefore: Spent | undefined;
  #failure: ThoughtGraphError | undefined;
  #isOverBudget = false;
  #replies = 0;
  #ended = 0;

  constructor(core: Core, options: CompareOptions) {
    const { methods, model, concurrency = 8, budget = {}, journal } = options;
    const problems = options.problems.map((problem, index) => ({ ...problem, id: problem?.id ?? String(index) }));
    checkDistinct(
      "problem id",
      problems.map(({ id }) => id),
    );
    this.#options = options;
    this.#hasBudget = Object.values(budget).some((limit) => limit !== undefined);
    this.#fingerprints = new Map(problems.map((problem) => [problem.id, fingerprintOf(problem)]));
    // Problem by problem, so that the methods of a comparison that stops early have met the same problems.
    this.#assignments = problems.flatMap((problem) => methods.map((method) => new Assignment(core, problem, method)));
    this.#set = TrialSet.join(core, journal, this);
    this.#gate = new Gate(model, concurrency ?? 8, this.#set.traffic, (error) => this.fail(error));
  }

  get isStopping(): boolean {
    const { signal, pause } = this.#options;
    return Boolean(this.#failure || signal?.aborted || pause?.aborted);
  }

  /** The first failure is the cause. The replies under way are still waited for, since they are paid for. */
  fail(error: unknown): void {
    const isOwn = error instanceof ThoughtGraphError;
    this.#failure ??= isOwn ? error : new ThoughtGraphError("internal", messageOf(error), { cause: error });
    this.#stop();
  }

  async run(): Promise<Comparison> {
    const signals = [this.#options.signal, this.#options.pause];
    for (const signal of signals) signal?.addEventListener("abort", this.#stop);
    try {
      await this.#prepare();
      await this.#work();
    } catch (error) {
      this.fail(error);
    }
    for (const signal of signals) signal?.removeEventListener("abort", this.#stop);
    await this.#set.leave(this).catch((error) => this.fail(error));
    if (this.#failure) throw this.#withReplies(this.#failure);
    return this.#snapshot();
  }

  readonly #stop = (): void => {
    for (const pause of this.#pauses) pause.abort();
    this.#gate.shut();
  };

  async #untilStopped<T>(work: (pause: AbortSignal) => Promise<T>): Promise<T> {
    const pause = new AbortController();
    if (this.isStopping) pause.abort();
    this.#pauses.add(pause);
    try {
      return await work(pause.signal);
    } finally {
      this.#pauses.delete(pause);
    }
  }

  async #prepare(): Promise<void> {
    const { model, journal, prices } = this.#options;
    const saved = this.#options.saved === undefined ? [] : readSaved(this.#options.saved);
    await this.#set.load(this.#fingerprints, saved);

    const unstarted = this.#assignments.filter((each) => !this.#set.find(each)?.row.usage.replies);
    if (unstarted.some(({ needsContext }) => needsContext))
      this.#contextTokens = await this.#untilStopped((signal) => contextTokensFor(model, { signal }));
    // A mistake in the last problem must show before the first is paid for.
    for (const each of unstarted) each.check(this.isStopping ? AMPLE_CONTEXT : this.#contextTokens);

    await this.#set.add(this.#fingerprints, saved);
    this.#trials = this.#assignments.map((each) => this.#set.trial(each, this.#fingerprints.get(each.problem) ?? ""));
    if (!journal) this.#spentBefore = spentBy(this.#set.all, prices);
  }

  async #work(): Promise<void> {
    const open = [...this.#trials.entries()].filter(([, { row }]) => !isFinal(row));
    this.#ended = this.#trials.length - open.length;
    const queue = open.values();
    const work = async () => {
      for (const [index, trial] of queue) {
        if (this.#hasBudget) await this.#waitForTurn(trial);
        if (this.isStopping || this.#isOverBudget) return;
        const attempt = { trial, ended: this.#attempt(trial, this.#assignments[index]).catch((e) => this.fail(e)) };
        this.#set.attempts.add(attempt);
        await attempt.ended;
        this.#set.attempts.delete(attempt);
        // A model that answers at once must not keep timers, or a page, from running.
        await new Promise((resolve) => setTimeout(resolve));
      }
    };
    // A run can keep a budget only if no other spends from it meanwhile.
    await Promise.all(
      Array.from({ length: this.#hasBudget ? 1 : Math.min(this.#gate.concurrency, open.length) }, work),
    );
  }

  /** What a paused call still has under way in other runs may cost anything, so a budget must see it first. */
  async #waitForTurn(trial: Trial): Promise<void> {
    const others = [...this.#set.attempts].filter((each) => each.trial !== trial).map(({ ended }) => ended);
    if (others.length === 0 || this.isStopping) return;
    await this.#untilStopped((pause) =>
      Promise.race([Promise.all(others), new Promise((resolve) => pause.addEventListener("abort", resolve))]),
    );
  }

  async #attempt(trial: Trial, assignment: Assignment): Promise<void> {
    const run = await trial.open(assignment, this.#contextTokens);
    if (run) await trial.close(await this.#solve(trial, run));
    if (trial.row.status === "waiting") return;
    this.#ended++;
    this.#report(trial, trial.row);
  }

  /** Gives the message of an error that fails only this run. */
  async #solve(trial: Trial, run: CoreRun): Promise<string | undefined> {
    const { signal, prices, journal, budget = {} } = this.#options;
    const prefix = `${trial.name.problem}/${trial.name.method}/`;
    const keepUnsaved = ({ replies = [] }: Pick<Result, "replies">) => {
      for (const { id, reply } of replies) this.#unsaved.push({ id: prefix + id, reply });
      return replies.length > 0;
    };
    // With a journal, `solve` counts the run's own earlier replies.
    const counted = this.#hasBudget ? this.#set.all.filter((each) => !journal || each !== trial) : undefined;
    try {
      const result = await this.#untilStopped((pause) =>
        solve(run, {
          model: this.#gate.modelFor(prefix),
          concurrency: this.#gate.concurrency,
          budget: counted && budgetLeft(budget, spentBy(counted, prices), this.#spentBefore),
          signal,
          pause,
          prices,
          onEvent: ({ type }) => {
            if (type !== "reply") return;
            this.#replies++;
            this.#report(trial);
          },
        }),
      );
      if (result.status !== "waiting") return undefined;
      this.#isOverBudget ||= result.notes.at(-1)?.code === "budget";
      const whyUnsaved = result.notes.find(({ code }) => code === "not_saved")?.message;
      if (keepUnsaved(result))
        this.fail(new ThoughtGraphError("limit_exceeded", whyUnsaved ?? "A run cannot be saved"));
    } catch (thrown) {
      const error = thrown as ThoughtGraphError;
      if (keepUnsaved(error) || isOurFault(error)) this.fail(error);
      if (!this.#failure && error.code !== NOT_SENT) return messageOf(error);
    }
    return undefined;
  }

  #report({ name }: Trial, row?: ComparisonRow): void {
    const counts = { ended: this.#ended, total: this.#trials.length, replies: this.#replies };
    const fail = (cause: unknown) =>
      this.fail(new ThoughtGraphError("callback_failed", `onProgress threw: ${cause}`, { cause }));
    try {
      const returned: unknown = this.#options.onProgress?.({
        ...name,
        row,
        ...counts,
        snapshot: () => this.#snapshot(),
      });
      if (returned instanceof Promise) returned.catch(fail);
    } catch (cause) {
      fail(cause);
    }
  }

  #snapshot(): Comparison {
    const rows = this.#trials.map((trial) => trial.outcome().row);
    const save = () => this.#set.save(this.#trials);
    // With a journal few callers want it, and making it after each reply would be quadratic.
    let saved = this.#options.journal ? undefined : save();
    const comparison: Comparison = {
      status: rows.some((row) => row.status === "waiting") ? "waiting" : "done",
      rows,
      summary: this.#options.methods.map((method) => summarize(method, rows)),
      get saved() {
        saved ??= save();
        return saved;
      },
    };
    return saved === undefined ? comparison : { ...comparison };
  }

  /** A copy, since the error may be the model's own, or shared with another call. */
  #withReplies(error: ThoughtGraphError): ThoughtGraphError {
    const { saved: _saved, replies: _replies, ...facts } = error;
    const copy = Object.assign(new ThoughtGraphError(error.code, error.message, { cause: error.cause }), facts);
    if (this.#unsaved.length > 0) copy.replies = this.#unsaved;
    try {
      // Before it has begun, the caller still has all that there is.
      if (this.#trials.length > 0) copy.saved = this.#set.save(this.#trials);
    } catch (cause) {
      copy.message += ` There is no \`saved\` (${messageOf(cause)}).`;
    }
    return copy;
  }
}
