import { type Budget, type Model, type Run, type SolveEvent, solve, type Usage } from "thoughtgraph";
import { messageOf } from "../attempt";
import { Brake } from "../models/brake";
import { tokensOf } from "../usage";
import type { Source } from "./source";

export interface Fetching {
  /** `pausing` lasts until the replies under way are in. */
  phase: "idle" | "running" | "pausing";
  /** The requests that a model is at work on. */
  activeIds: ReadonlySet<string>;
  /** Why the model stopped, unless the user paused it. */
  stop?: { cause: "budget" } | { cause: "failure"; message: string };
  /** Why a request waits for another attempt. */
  retry?: string;
}

interface Owner {
  budget(): Budget;
  onReply(source: Source): void;
  /** The run or the state of fetching has changed. */
  onProgress(): void;
  onEnd(): void;
}

/** The page's budget is for the whole run, and that of `solve` for one call. */
function remainder({ replies, tokens, cost }: Budget, used: Usage): Budget {
  const less = (limit: number | undefined, spent: number) => (limit === undefined ? limit : Math.max(0, limit - spent));
  return { replies: less(replies, used.replies), tokens: less(tokens, tokensOf(used)), cost: less(cost, used.cost) };
}

/** Sets one model after another to work on a run. */
export class Fetcher {
  #source: Source | undefined;
  /** One for each call of `solve` that has not ended. A run takes one at a time, so they wait in turn. */
  readonly #brakes = new Set<Brake>();
  /** That of the call which is meant to go on. */
  #current: Brake | undefined;
  #solving: Promise<void> = Promise.resolve();
  #stop: Fetching["stop"];
  #retry: string | undefined;
  readonly #active = new Set<string>();

  constructor(
    readonly run: Run,
    readonly owner: Owner,
  ) {}

  /** The model that last worked on the run in this visit. */
  get source(): Source | undefined {
    return this.#source;
  }

  /** Whether to stop now would lose a real model's work. */
  get awaitsReplies(): boolean {
    return this.#active.size > 0 && !this.#source?.simulated;
  }

  state(): Fetching {
    const activeIds = new Set(this.#brakes.size > 0 ? this.#active : []);
    const phase = this.#current ? "running" : activeIds.size > 0 && this.awaitsReplies ? "pausing" : "idle";
    return { phase, activeIds, stop: this.#stop, retry: this.#retry };
  }

  resume(source: Source): void {
    this.pause();
    const brake = new Brake(this.#watched(source));
    this.#brakes.add(brake);
    this.#current = brake;
    this.#source = source;
    this.#stop = this.#retry = undefined;
    this.#solving = this.#solving.then(() => this.#solve(source, brake));
  }

  pause(): void {
    this.#current?.pause();
    this.#current = undefined;
  }

  stopNow(): Promise<void> {
    this.#current = undefined;
    for (const brake of this.#brakes) brake.stopNow();
    return this.#solving;
  }

  budgetChanged(): void {
    if (this.#stop?.cause === "budget") this.#stop = undefined;
    if (this.#current && this.#source) this.resume(this.#source);
  }

  #watched(source: Source): Model {
    return async (request) => {
      this.#active.add(request.id);
      this.owner.onProgress();
      try {
        const reply = await source.model(request);
        this.owner.onReply(source);
        return reply;
      } finally {
        this.#active.delete(request.id);
        this.owner.onProgress();
      }
    };
  }

  async #solve({ concurrency, prices }: Source, brake: Brake): Promise<void> {
    const onEvent = (event: SolveEvent) => {
      if (event.type !== "reply" && event.type !== "retry") return;
      this.#retry = event.type === "retry" ? event.reason : undefined;
      this.owner.onProgress();
    };
    let stop: Fetching["stop"];
    try {
      const budget = remainder(this.owner.budget(), this.run.result().usage);
      if (budget.cost !== undefined && !prices)
        throw new Error("A budget in money needs the model's prices. Enter them, or limit replies or tokens.");
      const { model, signal } = brake;
      const result = await solve(this.run, { model, signal, concurrency, prices, budget, onEvent });
      if (result.status === "waiting") stop = { cause: "budget" };
    } catch (error) {
      stop = { cause: "failure", message: messageOf(error) };
    }
    this.#brakes.delete(brake);
    if (this.#current === brake) {
      this.#current = undefined;
      this.#stop = stop;
    }
    this.owner.onEnd();
  }
}
