import {
  type AnyProblem,
  type Budget,
  type Model,
  type Prices,
  type Result,
  type Run,
  type RunRequest,
  type SolveEvent,
  solve,
  type Thought,
  type Usage,
} from "thoughtgraph";
import { messageOf } from "../attempt";
import { newRunId, putRun, type RunLabels, type RunRecord } from "../store/runs";
import { remember } from "../store/tab";
import { Pacer } from "./pacer";

export const OPEN_RUN_KEY = "open-run";

/** Where fetched replies come from. */
export interface Source {
  label: string;
  simulated: boolean;
  model: Model;
  concurrency: number;
  prices?: Prices;
}

export interface Snapshot {
  record: RunRecord;
  thoughts: Thought[];
  requests: RunRequest[];
  result: Result;
  /** The requests that a model is at work on. */
  activeIds: ReadonlySet<string>;
  running: boolean;
  /** Why the model stopped, unless the user paused it. */
  stop?: { cause: "budget" } | { cause: "failure"; message: string };
  /** Why a request waits for another attempt. */
  retry?: string;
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

/** The page's budget is for the whole run, and that of `solve` for one call. */
function remainder({ replies, tokens, cost }: Budget, used: Usage): Budget {
  const less = (limit: number | undefined, spent: number) => (limit === undefined ? limit : Math.max(0, limit - spent));
  return {
    replies: less(replies, used.replies),
    tokens: less(tokens, used.promptTokens + used.completionTokens),
    cost: less(cost, used.cost),
  };
}

/** The open run: it drives it, saves it, and tells React of it no faster than the page can draw. */
export class Session {
  readonly problem: AnyProblem;
  /** Unlike the record's id, it never changes. */
  readonly key = newRunId();
  #record: RunRecord;
  #snapshot: Snapshot;
  #status: Pick<Snapshot, "stop" | "retry" | "saving">;
  #source: Source | undefined;
  #abort: AbortController | undefined;
  #solving: Promise<void> = Promise.resolve();
  #writing: Promise<void> = Promise.resolve();
  #changes = 0;
  #closed = false;
  readonly #active = new Set<string>();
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
    this.#status = { saving: record.revision > 0 ? "saved" : "unsaved" };
    this.#snapshot = this.#look();
    remember(OPEN_RUN_KEY, record.id);
    if (record.revision === 0) this.#store.now();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  snapshot = (): Snapshot => this.#snapshot;

  /** Whether leaving the page now would lose replies. */
  get atRisk(): boolean {
    return typeof this.#status.saving === "object" && this.#snapshot.result.usage.replies > 0;
  }

  /** Whether this model is the one that last worked on the run in this visit. */
  lastUsed(source: Source): boolean {
    return this.#source?.label === source.label;
  }

  resume(source: Source): void {
    this.#abort?.abort();
    const abort = new AbortController();
    this.#abort = abort;
    this.#source = source;
    this.#status.stop = this.#status.retry = undefined;
    // A run takes one `solve` at a time.
    this.#solving = this.#solving.then(() => this.#solve(source, abort));
    this.#view.now();
  }

  pause(): void {
    if (!this.#abort) return;
    this.#abort.abort();
    this.#abort = undefined;
    this.#view.now();
  }

  setBudget(budget: Budget): void {
    this.#record = { ...this.#record, budget };
    if (this.#status.stop?.cause === "budget") this.#status.stop = undefined;
    if (this.#abort && this.#source) this.resume(this.#source);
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
    this.pause();
    await this.#solving;
    const written = this.flush();
    this.#closed = true;
    await written;
  }

  async #solve(source: Source, abort: AbortController): Promise<void> {
    if (abort.signal.aborted) return;
    const model: Model = async (request) => {
      this.#active.add(request.id);
      this.#view.ask();
      try {
        const reply = await source.model(request);
        this.#credit(source.label, source.simulated);
        return reply;
      } finally {
        // A reply can land after a pause, when `solve` no longer reports it.
        this.#active.delete(request.id);
        this.#changed();
      }
    };
    const onEvent = (event: SolveEvent) => {
      if (event.type === "reply") this.#status.retry = undefined;
      else if (event.type === "retry") this.#status.retry = event.reason;
      else return;
      this.#changed();
    };
    let stop: Snapshot["stop"];
    try {
      const { concurrency, prices } = source;
      const budget = remainder(this.#record.budget, this.run.result().usage);
      if (budget.cost !== undefined && !prices)
        throw new Error("A budget in money needs the model's prices. Enter them, or limit replies or tokens.");
      const result = await solve(this.run, { model, concurrency, prices, budget, onEvent, signal: abort.signal });
      if (result.status === "waiting") stop = { cause: "budget" };
    } catch (error) {
      stop = { cause: "failure", message: messageOf(error) };
    }
    if (this.#abort === abort) {
      this.#abort = undefined;
      this.#status.stop = stop;
    }
    this.#changedNow();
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
    if (this.#status.saving === "saved") this.#status.saving = "unsaved";
    this.#view.ask();
    this.#store.ask();
  }

  #changedNow(): void {
    this.#changed();
    this.#store.now();
    this.#view.now();
  }

  #look(): Snapshot {
    return {
      ...this.#status,
      record: this.#record,
      thoughts: this.run.thoughts(),
      requests: this.run.requests(),
      result: this.run.result(),
      activeIds: new Set(this.#abort ? this.#active : []),
      running: this.#abort !== undefined,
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
        this.#status.saving = changes === this.#changes ? "saved" : "unsaved";
      } catch (error) {
        const full = error instanceof DOMException && error.name === "QuotaExceededError";
        this.#status.saving = { failure: full ? "This browser's storage is full." : messageOf(error) };
      }
      this.#publish({ ...this.#snapshot, record: this.#record, saving: this.#status.saving });
    });
  }
}
