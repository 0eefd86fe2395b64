import type { AnyProblem, Budget, Result, Run, RunRequest, Thought } from "thoughtgraph";
import { messageOf } from "../attempt";
import { StepNames } from "../graph/names";
import { newRunId, putRun, type RunLabels, type RunRecord } from "../store/runs";
import { remember } from "../store/tab";
import { descriptionOf } from "../tasks";
import { Fetcher, type Fetching } from "./fetcher";
import { Pacer } from "./pacer";
import type { Source } from "./source";

export const OPEN_RUN_KEY = "open-run";

export interface Snapshot extends Fetching {
  record: RunRecord;
  thoughts: Thought[];
  requests: RunRequest[];
  names: StepNames;
  result: Result;
  saving: "saved" | "unsaved" | { failure: string };
}

export function newRecord(labels: RunLabels, budget: Budget = {}): RunRecord {
  return {
    ...labels,
    version: 1,
    id: newRunId(),
    revision: 0,
    updatedAt: Date.now(),
    status: "waiting",
    replies: 0,
    budget,
  };
}

/** The open run: it saves it, and tells React of it no faster than the page can draw. */
export class Session {
  readonly problem: AnyProblem;
  /** Unlike the record's id, it never changes. */
  readonly key = newRunId();
  #record: RunRecord;
  #snapshot: Snapshot;
  #saving: Snapshot["saving"];
  #writing: Promise<void> = Promise.resolve();
  #changes = 0;
  #closed = false;
  readonly #fetcher: Fetcher;
  readonly #listeners = new Set<() => void>();
  readonly #view = new Pacer(() => this.#publish(), 100, 4);
  readonly #store = new Pacer(() => this.#save(), 400, 20);

  constructor(
    readonly run: Run,
    record: RunRecord,
    /** The user has just started it, rather than opened it. */
    readonly started = false,
  ) {
    this.problem = run.problem();
    this.#record = record;
    this.#saving = record.revision > 0 ? "saved" : "unsaved";
    this.#fetcher = new Fetcher(run, {
      budget: () => this.#record.budget,
      onReply: ({ label, simulated }) => this.#credit(label, simulated),
      onProgress: () => this.#changed(),
      onEnd: () => this.#changedNow(),
    });
    this.#snapshot = this.#look();
    remember(OPEN_RUN_KEY, record.id);
    if (record.revision === 0) this.#store.now();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  snapshot = (): Snapshot => this.#snapshot;

  /** What leaving the run now would lose, if anything. */
  get risk(): string | undefined {
    if (typeof this.#saving === "object" && this.#snapshot.result.usage.replies > 0)
      return "The open run could not be saved. Leave it without exporting it?";
    if (this.#fetcher.awaitsReplies)
      return "The open run has replies under way, which Pause would wait for. Leave it without them?";
    return undefined;
  }

  /** Whether this model is the one that last worked on the run in this visit. */
  lastUsed(source: Source): boolean {
    return this.#fetcher.source?.label === source.label;
  }

  resume(source: Source): void {
    this.#fetcher.resume(source);
    this.#view.now();
  }

  pause(): void {
    if (this.#snapshot.phase !== "running") return;
    this.#fetcher.pause();
    this.#view.now();
  }

  stopNow(): Promise<void> {
    return this.#fetcher.stopNow();
  }

  setBudget(budget: Budget): void {
    this.#record = { ...this.#record, budget };
    this.#fetcher.budgetChanged();
    this.#changed();
  }

  paste(ids: string[], text: string): void {
    for (const id of ids) this.run.answer(id, text);
    this.#byHand("pasting");
  }

  replace(id: string, text: string): void {
    this.run.replace(id, text);
    this.#byHand("editing");
  }

  /** Saves what is not yet saved. */
  flush(): Promise<void> {
    this.#store.flush();
    return this.#writing;
  }

  /** The run's memory is left to the garbage collector, since a view may still be reading it. */
  async close(): Promise<void> {
    await this.stopNow();
    const written = this.flush();
    this.#closed = true;
    await written;
  }

  #credit(label: string, simulated: boolean): void {
    const record = this.#record;
    if (record.sources.includes(label)) return;
    this.#record = { ...record, sources: [...record.sources, label], simulated: record.simulated || simulated };
  }

  #byHand(how: string): void {
    this.#credit(how, false);
    this.#changedNow();
  }

  #changed(): void {
    this.#changes++;
    if (this.#saving === "saved") this.#saving = "unsaved";
    this.#view.ask();
    this.#store.ask();
  }

  #changedNow(): void {
    this.#changed();
    this.#store.now();
    this.#view.now();
  }

  #look(): Snapshot {
    const thoughts = this.run.thoughts();
    return {
      ...this.#fetcher.state(),
      saving: this.#saving,
      record: this.#record,
      thoughts,
      requests: this.run.requests(),
      names: new StepNames(this.run.steps(), thoughts, descriptionOf(this.problem)?.steps),
      result: this.run.result(),
    };
  }

  #publish(snapshot = this.#look()): void {
    this.#snapshot = snapshot;
    for (const listener of this.#listeners) listener();
  }

  #save(): void {
    if (this.#closed) return;
    this.#writing = this.#writing.then(async () => {
      const changes = this.#changes;
      try {
        const { status, usage } = this.run.result();
        const record = { ...this.#record, status, replies: usage.replies, updatedAt: Date.now() };
        const { id, revision } = await putRun(record, this.run.save());
        if (id !== record.id && !this.#closed) remember(OPEN_RUN_KEY, id);
        this.#record = { ...this.#record, id, revision };
        this.#saving = changes === this.#changes ? "saved" : "unsaved";
      } catch (error) {
        const full = error instanceof DOMException && error.name === "QuotaExceededError";
        this.#saving = { failure: full ? "This browser's storage is full." : messageOf(error) };
      }
      this.#publish({ ...this.#snapshot, record: this.#record, saving: this.#saving });
    });
  }
}
