import type { Core } from "../core.js";
import { ThoughtGraphError } from "../error.js";
import type { Journal } from "../journal.js";
import type { Traffic } from "./gate.js";
import { ComparisonJournal } from "./journal.js";
import { keyOf, type SavedTrial, type TrialName, writeSaved } from "./saved.js";
import { Trial } from "./trial.js";

/**
 * A call of `compare`, as far as the others know it.
 * @internal
 */
export interface Caller {
  readonly isStopping: boolean;
  fail(error: unknown): void;
}

/** By their journals, while a call uses them. */
const inUse = new WeakMap<Journal, TrialSet>();

/**
 * All the trials of a comparison, also those that a call leaves out: they are paid for. A call that follows a paused
 * one on the same journal shares its set, and so need not wait for it.
 * @internal
 */
export class TrialSet {
  readonly traffic: Traffic = { underWay: 0 };
  /** The runs being solved, each with the promise that it is closed again. */
  readonly attempts = new Set<{ trial: Trial; ended: Promise<unknown> }>();
  readonly #core: Core;
  readonly #store: Journal | undefined;
  readonly #trials = new Map<string, Trial>();
  readonly #callers = new Set<Caller>();
  readonly #opened: Promise<void>;
  #loaded: Promise<void> | undefined;
  #journal: ComparisonJournal | undefined;
  #closed: Promise<void> | undefined;

  private constructor(core: Core, store: Journal | undefined, before: Promise<void> | undefined) {
    this.#core = core;
    this.#store = store;
    this.#opened = store ? this.#open(store, before) : Promise.resolve();
  }

  /** The caller must `leave`, whatever happens. */
  static join(core: Core, store: Journal | undefined, caller: Caller): TrialSet {
    let set = store && inUse.get(store);
    if (!set || set.#closed) set = new TrialSet(core, store, set ? set.#closed : undefined);
    if ([...set.#callers].some(({ isStopping }) => !isStopping))
      throw new ThoughtGraphError("journal_in_use", "Another call of compare is using the journal. Pause it first");
    if (store) inUse.set(store, set);
    set.#callers.add(caller);
    return set;
  }

  async leave(caller: Caller): Promise<void> {
    await this.#opened.catch(() => {});
    this.#callers.delete(caller);
    if (this.#callers.size > 0) return;
    this.#closed = this.#close();
    await this.#closed;
  }

  get all(): Trial[] {
    return [...this.#trials.values()];
  }

  /** Reads the journal. Throws, and leaves it untouched, unless it and `saved` are of these problems. */
  async load(fingerprints: Map<string, string>, saved: SavedTrial[]): Promise<void> {
    await this.#opened;
    const changed = saved.find(
      ({ row, fingerprint }) => (fingerprints.get(row.problem) ?? fingerprint) !== fingerprint,
    );
    if (changed) {
      const message = `options.saved was made with another problem "${changed.row.problem}". Pass the same problems, or leave it out`;
      throw new ThoughtGraphError("invalid_saved_comparison", message);
    }
    if (!this.#journal) return;
    this.#journal.checkProblems(fingerprints);
    this.#journal.checkProblems(withThoseOf(saved, fingerprints));
    this.#loaded ??= this.#load(this.#journal);
    await this.#loaded;
  }

  /** Stores the problems and `saved` in the journal. */
  async add(fingerprints: Map<string, string>, saved: SavedTrial[]): Promise<void> {
    await this.#journal?.addProblems(withThoseOf(saved, fingerprints));
    // Together, so that they share appends.
    const restored = saved.map((each) => this.trial(each.row, each.fingerprint).restore(each));
    for (const result of await Promise.allSettled(restored)) if (result.status === "rejected") throw result.reason;
  }

  find(name: TrialName): Trial | undefined {
    return this.#trials.get(keyOf(name));
  }

  trial({ method, problem }: TrialName, fingerprint: string): Trial {
    const name = { method, problem };
    const trial = this.find(name) ?? new Trial(this.#core, name, fingerprint, this.#journal);
    this.#trials.set(keyOf(name), trial);
    return trial;
  }

  /** `first` gives the order. */
  save(first: Trial[]): string {
    const begun = [...new Set([...first, ...this.all])].map((trial) => trial.saved());
    return writeSaved(begun.filter(({ row, run }) => run || row.status !== "waiting"));
  }

  async #open(store: Journal, before: Promise<void> | undefined): Promise<void> {
    await before?.catch(() => {});
    const journal = await ComparisonJournal.open(store);
    this.#journal = journal;
    journal.onFailure = (error) => {
      for (const caller of this.#callers) caller.fail(error);
    };
  }

  async #load(journal: ComparisonJournal): Promise<void> {
    for (const entry of [...journal.entries.values()])
      await this.trial(entry, journal.fingerprints.get(entry.problem) ?? "").load();
  }

  async #close(): Promise<void> {
    try {
      await this.#journal?.close();
    } finally {
      if (this.#store && inUse.get(this.#store) === this) inUse.delete(this.#store);
    }
  }
}

function withThoseOf(saved: SavedTrial[], fingerprints: Map<string, string>): Map<string, string> {
  return new Map([...fingerprints, ...saved.map(({ row, fingerprint }) => [row.problem, fingerprint] as const)]);
}
