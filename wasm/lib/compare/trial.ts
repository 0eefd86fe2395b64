import type { PaidReply } from "../budget.js";
import type { Core } from "../core.js";
import type { JournaledRun } from "../journal.js";
import { CoreRun, runs } from "../run.js";
import type { Assignment } from "./assignment.js";
import type { ComparisonJournal } from "./journal.js";
import { isFinal, keyOf, type Outcome, type SavedTrial, type TrialName } from "./saved.js";
import { totalUsage } from "./summary.js";
import type { ComparisonRow } from "./types.js";

interface OpenRun {
  run: CoreRun;
  kept?: JournaledRun;
  /** Set if it is open to be solved. */
  assignment?: Assignment;
}

function outcomeOf(run: CoreRun, row: ComparisonRow): Outcome {
  if (!row.usage.unpriced) return { row };
  const unpricedTokens = { promptTokens: 0, completionTokens: 0 };
  for (const [, , promptTokens, completionTokens, cost] of run.call<PaidReply[]>("paidReplies")) {
    if (cost !== null) continue;
    unpricedTokens.promptTokens += promptTokens;
    unpricedTokens.completionTokens += completionTokens;
  }
  return { row, unpricedTokens };
}

/**
 * What a comparison has of one method on one problem. Its run is in memory only from `open` to `close`, and a paused
 * call may still hold it when the next call opens it.
 * @internal
 */
export class Trial {
  #outcome: Outcome;
  #savedRun: string | undefined;
  #open: OpenRun | undefined;
  #users = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly core: Core,
    readonly name: TrialName,
    readonly fingerprint: string,
    readonly journal: ComparisonJournal | undefined,
  ) {
    this.#outcome = { row: { ...name, status: "waiting", error: null, solved: false, usage: totalUsage([]) } };
  }

  /** As of the last `close`. */
  get row(): ComparisonRow {
    return this.#outcome.row;
  }

  outcome(): Outcome {
    const { run, assignment } = this.#open ?? {};
    return run && assignment ? outcomeOf(run, assignment.rowOf(run.result())) : this.#outcome;
  }

  saved(): SavedTrial {
    const outcome = this.outcome();
    return { fingerprint: this.fingerprint, ...outcome, run: this.#save(outcome.row) };
  }

  /** Takes what the journal has. */
  async load(): Promise<void> {
    const entry = this.journal?.entries.get(keyOf(this.name));
    if (entry?.outcome) this.#outcome = entry.outcome;
    if (!entry?.lines.length) return;
    await this.#openRun(undefined, false);
    await this.#closeUnsolved();
  }

  /** Takes what `saved` has, and adds it to the journal. The two may each have replies that the other lacks. */
  restore({ row, unpricedTokens, run }: SavedTrial): Promise<void> {
    return this.#inTurn(async () => {
      if (isFinal(this.row) || this.#open) return;
      const hadBegun = this.row.usage.replies > 0 || this.row.status !== "waiting";
      if (!this.journal) this.#savedRun = run;
      else if (run) {
        await this.#openRun(CoreRun.open(this.core, run), this.row.usage.replies === 0);
        await this.#closeUnsolved();
      }
      if (hadBegun && !isFinal(row)) return;
      this.#outcome = { row, ...(unpricedTokens && { unpricedTokens }) };
      if (row.status !== "waiting") await this.journal?.addOutcome(this.#outcome);
    });
  }

  /** Gives nothing if an earlier call has finished it meanwhile. */
  open(assignment: Assignment, contextTokens: number | undefined): Promise<CoreRun | undefined> {
    return this.#inTurn(async () => {
      if (isFinal(this.row)) return undefined;
      if (!this.#open) {
        // A run with no reply starts anew, so that it is cut to today's context.
        const isNew = !this.#savedRun && (!this.journal || this.row.usage.replies === 0);
        const saved = this.#savedRun ? CoreRun.open(this.core, this.#savedRun) : undefined;
        await this.#openRun(isNew ? assignment.createRun(contextTokens) : saved, isNew);
      }
      this.#users++;
      return Object.assign(this.#open as OpenRun, { assignment }).run;
    });
  }

  /** `failure` is the message of the error that ended the run. It counts only if no other call goes on with it. */
  close(failure?: string): Promise<void> {
    return this.#inTurn(async () => {
      const { run, kept, assignment } = this.#open as Required<OpenRun>;
      const isLast = --this.#users === 0;
      try {
        if (isFinal(this.row)) return;
        this.#outcome = outcomeOf(run, assignment.rowOf(run.result(), isLast ? failure : undefined));
        await kept?.flush();
        if (this.row.status !== "waiting") await this.journal?.addOutcome(this.#outcome);
      } finally {
        if (isLast) await this.#closeRun();
      }
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** With no `start`, the run is the journal's. */
  async #openRun(start: CoreRun | undefined, isNew: boolean): Promise<void> {
    try {
      const kept = this.journal && (await runs(this.core).openJournal(this.journal.journalOf(this.name, isNew), start));
      this.#open = { run: (kept?.run ?? start) as CoreRun, kept };
    } catch (error) {
      start?.dispose();
      throw error;
    }
  }

  /** Without its problem a run cannot be graded, so one that has all its replies waits until it is opened again. */
  async #closeUnsolved(): Promise<void> {
    const { run } = this.#open as OpenRun;
    this.#outcome = outcomeOf(run, { ...this.row, usage: run.result().usage });
    await this.#closeRun();
  }

  async #closeRun(): Promise<void> {
    const { run, kept } = this.#open as OpenRun;
    this.#savedRun = this.#save(this.row);
    this.#open = undefined;
    // The journal has reported a failure by itself.
    await kept?.close().catch(() => {});
    run.dispose();
  }

  #save(row: ComparisonRow): string | undefined {
    if (isFinal(row) || row.usage.replies === 0) return undefined;
    try {
      return this.#open?.run.save() ?? this.#savedRun;
    } catch {
      // It is too large. Its later replies are in the journal, or `solve` hands them over.
      return this.#savedRun;
    }
  }
}
