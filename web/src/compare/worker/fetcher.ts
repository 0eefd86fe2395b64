import { type Journal, type Model, ThoughtGraphError } from "thoughtgraph";
import { type Comparison, compare } from "thoughtgraph/compare";
import { messageOf } from "../../../../common/attempt";
import type { PortModel } from "../../worker/model-port";
import type { Progress, SourceSettings, State } from "../state";
import type { KeptComparison } from "./kept";

export interface Source extends SourceSettings {
  ask: PortModel;
}

export type Stop = Pick<State, "error" | "isOverBudget">;

interface Owner {
  /** `snapshot` comes with a reply that has been stored. */
  onProgress(snapshot?: () => Comparison): void;
  /** A call of `compare` has ended. It has a `stop` unless it was paused. */
  onEnd(comparison: Comparison | undefined, stop: Stop | undefined): void;
}

/** One call of `compare`. */
interface Call {
  source: Source;
  pause: AbortController;
  abort: AbortController;
}

/** `at` is when a request's last attempt was sent, or its next will be. */
type Sent = { at: number; reason?: string };

/** Sets a model to work on a comparison. */
export class Fetcher {
  /** Those that have not ended, each with its end. */
  readonly #calls = new Map<Call, Promise<void>>();
  /** The one that is meant to go on. The others wait for their replies. */
  #current: Call | undefined;
  /** Calls that overlap share one. */
  #journal: Journal | undefined;
  #takeOver = new AbortController();
  readonly #sent = new Set<Sent>();

  constructor(private readonly owner: Owner) {}

  get isQuiet(): boolean {
    return this.#calls.size === 0;
  }

  progress(): Progress {
    const sent = [...this.#sent].sort((a, b) => a.at - b.at);
    const { reason, at = 0 } = sent.findLast((each) => each.reason) ?? {};
    return {
      phase: this.#current ? "running" : this.isQuiet ? "idle" : "pausing",
      waitingSince: sent[0]?.at,
      retry: reason ? { reason, at } : undefined,
    };
  }

  /** It starts at once, beside any replies that are still under way. */
  resume(kept: KeptComparison, source: Source): void {
    this.#current?.pause.abort();
    if (this.isQuiet || !this.#journal) {
      this.#takeOver = new AbortController();
      this.#journal = kept.journal(this.#takeOver.signal);
      kept.fault = undefined;
    }
    const call = { source, pause: new AbortController(), abort: new AbortController() };
    this.#current = call;
    this.#calls.set(call, this.#compare(kept, call));
  }

  /** Makes a changed budget count. */
  restart(kept: KeptComparison): void {
    if (this.#current) this.resume(kept, this.#current.source);
  }

  pause(): void {
    this.#current?.pause.abort();
    this.#current = undefined;
    this.#takeOver.abort();
  }

  /** Gives up the replies under way. */
  async stopNow(): Promise<void> {
    this.pause();
    for (const { abort } of this.#calls.keys()) abort.abort();
    await Promise.all(this.#calls.values());
  }

  async #compare(kept: KeptComparison, call: Call): Promise<void> {
    const { source, pause, abort } = call;
    let comparison: Comparison | undefined;
    let stop: Stop;
    try {
      comparison = await compare({
        ...kept.options,
        journal: this.#journal,
        model: this.#watched(source.ask),
        concurrency: source.concurrency,
        prices: source.prices,
        budget: kept.about.budget,
        pause: pause.signal,
        signal: abort.signal,
        onProgress: ({ snapshot }) => this.owner.onProgress(snapshot),
      });
      if (!kept.fault) kept.unstored = undefined;
      stop = { isOverBudget: comparison.status === "waiting" };
    } catch (error) {
      if (kept.fault && error instanceof ThoughtGraphError) kept.unstored = error.saved ?? kept.unstored;
      stop = kept.fault ? {} : { error: messageOf(error) };
    }
    const isCurrent = this.#current === call;
    if (isCurrent) this.#current = undefined;
    this.#calls.delete(call);
    if (![...this.#calls.keys()].some((other) => other.source === source)) source.ask.close();
    this.owner.onEnd(comparison, isCurrent ? stop : undefined);
  }

  #watched(ask: Model): Model {
    const model: Model = async (request) => {
      const sent: Sent = { at: Date.now() };
      this.#sent.add(sent);
      this.owner.onProgress();
      try {
        return await ask({
          ...request,
          onQueued: request.onQueued,
          onRetry: (retry) => {
            Object.assign(sent, { at: Date.now() + retry.waitMs, reason: retry.reason });
            this.owner.onProgress();
            request.onRetry?.(retry);
          },
        });
      } finally {
        this.#sent.delete(sent);
        this.owner.onProgress();
      }
    };
    return Object.assign(model, { limits: ask.limits });
  }
}
