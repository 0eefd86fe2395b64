import { type Budget, type Model, type Run, type SolveEvent, solve, ThoughtGraphError } from "thoughtgraph";
import { messageOf } from "../../../../common/attempt";
import type { PortModel } from "../../worker/model-port";
import type { Progress, SourceSettings, Stop } from "../state";

export interface Source extends SourceSettings {
  model: PortModel;
}

interface Owner {
  /** A reply is about to be stored. */
  onReply(source: Source): Promise<void>;
  onProgress(): void;
  onRunChanged(): void;
  /** A call of `solve` has ended. */
  onEnd(): void;
}

/** One call of `solve`. */
interface Call {
  source: Source;
  pause: AbortController;
  abort: AbortController;
}

interface Sent {
  id: string;
  source: Source;
  /** When its last attempt was sent, or its next will be. */
  at: number;
  retryReason?: string;
}

/** Sets one model after another to work on a run. */
export class Fetcher {
  /** Those that have not ended, each with its end. */
  readonly #calls = new Map<Call, Promise<void>>();
  /** The one that is meant to go on. The others wait for their replies. */
  #current: Call | undefined;
  readonly #sent = new Set<Sent>();
  stop: Stop | undefined;

  constructor(private readonly owner: Owner) {}

  get isQuiet(): boolean {
    return this.#calls.size === 0;
  }

  get awaitsReplies(): boolean {
    return [...this.#sent].some(({ source }) => !source.simulated);
  }

  progress(): Progress {
    const sent = [...this.#sent].sort((a, b) => a.at - b.at);
    const retried = sent.findLast(({ retryReason }) => retryReason);
    return {
      phase: this.#current ? "running" : this.isQuiet ? "idle" : "pausing",
      activeIds: sent.map(({ id }) => id),
      waitingSince: sent[0]?.at,
      retry: retried?.retryReason ? { reason: retried.retryReason, at: retried.at } : undefined,
    };
  }

  /** It starts at once, beside any replies that are still under way. */
  resume(run: Run, source: Source, budget: Budget): void {
    this.pause();
    const call = { source, pause: new AbortController(), abort: new AbortController() };
    this.#current = call;
    this.stop = undefined;
    this.#calls.set(
      call,
      this.#solve(run, call, budget).then((stop) => this.#end(call, stop)),
    );
  }

  changeBudget(run: Run, budget: Budget): void {
    if (this.stop?.cause === "budget") this.stop = undefined;
    if (this.#current) this.resume(run, this.#current.source, budget);
  }

  /** Settles when the replies under way are in. */
  async pause(): Promise<void> {
    this.#current?.pause.abort();
    this.#current = undefined;
    await Promise.all(this.#calls.values());
  }

  stopNow(): Promise<void> {
    for (const { abort } of this.#calls.keys()) abort.abort();
    return this.pause();
  }

  #watched(source: Source): Model {
    const model: Model = async (request) => {
      const sent: Sent = { id: request.id, source, at: Date.now() };
      this.#sent.add(sent);
      this.owner.onProgress();
      try {
        const reply = await source.model({
          ...request,
          onQueued: request.onQueued,
          onRetry: (retry) => {
            Object.assign(sent, { at: Date.now() + retry.waitMs, retryReason: retry.reason });
            this.owner.onProgress();
            request.onRetry?.(retry);
          },
        });
        await this.owner.onReply(source);
        return reply;
      } finally {
        this.#sent.delete(sent);
        this.owner.onProgress();
      }
    };
    return Object.assign(model, { limits: source.model.limits });
  }

  async #solve(run: Run, { source, pause, abort }: Call, budget: Budget): Promise<Stop | undefined> {
    const { concurrency, prices } = source;
    const onEvent = ({ type }: SolveEvent) => type === "reply" && this.owner.onRunChanged();
    try {
      if (budget.cost !== undefined && !prices)
        throw new Error("A budget in money needs the model's prices. Enter them, or limit replies or tokens.");
      const options = { concurrency, prices, budget, onEvent, pause: pause.signal, signal: abort.signal };
      const { status, notes } = await solve(run, { model: this.#watched(source), ...options });
      return status === "waiting" && notes.at(-1)?.code === "budget" ? { cause: "budget" } : undefined;
    } catch (error) {
      const isStorage = error instanceof ThoughtGraphError && /^(journal|storage)_/.test(error.code);
      return isStorage ? { cause: "storage" } : { cause: "failure", message: messageOf(error) };
    }
  }

  #end(call: Call, stop: Stop | undefined): void {
    this.#calls.delete(call);
    if (this.#current === call) [this.#current, this.stop] = [undefined, stop];
    if (![...this.#calls.keys()].some(({ source }) => source === call.source)) call.source.model.close();
    this.owner.onEnd();
  }
}
