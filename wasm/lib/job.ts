import type { Spending } from "./budget.js";
import type { Core } from "./core.js";
import { ThoughtGraphError } from "./error.js";
import { withinReach } from "./limits.js";
import { LoopWatch } from "./loop-watch.js";
import { costOf, type Prices } from "./prices.js";
import { retry } from "./retrying.js";
import type { Model, ModelRequest, Reply } from "./types.js";

/**
 * What the samples of one prompt share.
 * @internal
 */
export interface Asked extends Pick<ModelRequest, "prompt" | "schema" | "role"> {
  promptTokens: number;
  check?: string;
}

/**
 * A reply as plain data, and what it takes from a budget. One that our own cap or the server cut is no answer: it is
 * kept because it was paid for, and its request waits on.
 * @internal
 */
export interface Arrival {
  reply: string | Reply;
  spent?: Spending;
  cut?: "byBudget" | "prompt";
}

/** @internal */
export interface JobOwner {
  readonly prices: Prices | undefined;
  readonly countsTokens: boolean;
  onText(job: Job, text: string): void;
  onQueued(): void;
  onRetry(job: Job, retry: { reason: string; waitMs: number; rateLimited: boolean }): void;
}

/** Providers count a few tokens more or less than their cap. */
const NEAR_THE_CAP = 0.95;
/** A larger cap is more than many models allow, so a model that reasoned and wrote nothing may have met its own limit. */
const LARGEST_TELLING_CAP = 16_384;

const WATCH = Symbol("watch");

/** One accessor for all requests: with its own, each would be slow to make, and would outlive its reply. */
const LAZY_SIGNAL: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: { [WATCH]: LoopWatch }) {
    return this[WATCH].signal;
  },
  // A wrapper may put its own in its place.
  set(value) {
    Object.defineProperty(this, "signal", { value, writable: true });
  },
};

/** A count that makes no sense is as good as none, and no reason to lose the reply. */
function amount(reported: unknown): number | undefined {
  return typeof reported === "number" && Number.isFinite(reported) && reported >= 0 ? reported : undefined;
}

/** A core that has run out of memory must not cost the reply. */
function tokensIn(core: Core, text: string): number {
  try {
    return core.call("countTokens", text);
  } catch {
    return text.length;
  }
}

/**
 * One request on its way to a model and back.
 * @internal
 */
export class Job {
  /** What a budget has set aside for it. Its completion tokens, unless 0, are the reply's cap. */
  reserved: Spending | undefined;
  /** Nobody waits for it any longer. If its reply comes all the same, the run still gets it. */
  isAbandoned = false;
  /** Its reply is on the way into the run. */
  hasArrived = false;
  #watch: LoopWatch | undefined;
  #nextAttempt = 0;
  #isQueued = false;

  constructor(
    readonly id: string,
    readonly asked: Asked,
  ) {}

  /** No server has it: it only waits its turn, or for another attempt. */
  get isIdle(): boolean {
    return this.#isQueued || performance.now() < this.#nextAttempt;
  }

  abandon(reason: unknown): void {
    this.isAbandoned = true;
    this.#watch?.abort(reason);
  }

  async ask(core: Core, model: Model, owner: JobOwner): Promise<Arrival> {
    const watch = new LoopWatch(core, this.asked.prompt);
    const request = this.#requestFor(watch, owner);
    this.#watch = watch;
    try {
      const given = await watch.race(async () => {
        try {
          return await model(request);
        } catch (error) {
          return retry(model, request, error, () => this.isAbandoned || watch.stopped);
        }
      });
      return this.#arrivalOf(withinReach(given), core, owner);
    } finally {
      this.#watch = undefined;
    }
  }

  #requestFor(watch: LoopWatch, owner: JobOwner): ModelRequest {
    const { prompt, schema, role } = this.asked;
    const request: ModelRequest = { id: this.id, prompt };
    Object.defineProperty(Object.defineProperty(request, WATCH, { value: watch }), "signal", LAZY_SIGNAL);
    if (schema) request.schema = schema;
    if (role) request.role = role;
    if (this.reserved?.completionTokens) request.maxTokens = this.reserved.completionTokens;
    request.onText = (text) => {
      if (watch.stopped) return;
      owner.onText(this, text);
      watch.add(text);
    };
    request.onRetry = (retry) => {
      watch.reset();
      this.#nextAttempt = performance.now() + retry.waitMs;
      owner.onRetry(this, retry);
    };
    const onQueued = (isQueued: boolean) => {
      this.#isQueued = isQueued;
      if (isQueued) owner.onQueued();
    };
    // Not enumerable, for a model that takes out the callbacks that it knows and posts the rest to a worker.
    return Object.defineProperty(request, "onQueued", { value: onQueued, writable: true });
  }

  #arrivalOf(given: string | Reply, core: Core, { prices, countsTokens }: JobOwner): Arrival {
    const reply: Reply = typeof given === "string" ? { text: given } : Object(given);
    const { text } = reply;
    if (typeof text !== "string") {
      throw new ThoughtGraphError("model_failed", "The model must return a string, or an object whose `text` is one");
    }
    const usage = {
      promptTokens: amount(reply.usage?.promptTokens),
      completionTokens: amount(reply.usage?.completionTokens),
      cost: amount(reply.usage?.cost),
    };
    let cut: Arrival["cut"] = reply.promptCut ? "prompt" : undefined;
    if (!cut && reply.truncated && !reply.refused && this.#metOurCap(core, text, usage.completionTokens)) {
      cut = "byBudget";
      usage.completionTokens ??= this.reserved?.completionTokens;
    }
    const promptTokens = usage.promptTokens ?? this.asked.promptTokens;
    const completionTokens = usage.completionTokens ?? (countsTokens ? tokensIn(core, text) : 0);
    const priced =
      prices &&
      costOf({ promptTokens, completionTokens, cacheWriteTokens: amount(reply.usage?.cacheWriteTokens) }, prices);
    usage.cost ??= priced;
    const cost = usage.cost ?? 0;
    const expectedCost = priced !== undefined && cost > priced ? priced : undefined;
    const spent = { promptTokens, completionTokens, cost, expectedCost };
    if (typeof given === "string" && !prices) return { reply: given, spent };
    const plain: Reply = { text, truncated: Boolean(reply.truncated), refused: Boolean(reply.refused), usage };
    if (cut === "prompt") plain.promptCut = true;
    if (expectedCost !== undefined) Object.assign(usage, { expectedCost });
    return { reply: plain, spent, cut };
  }

  /** Whether more room would have helped a reply that was cut off. It would not help one that loops. */
  #metOurCap(core: Core, text: string, reported: number | undefined): boolean {
    const cap = this.reserved?.completionTokens;
    if (!cap) return false;
    const isAtCap =
      reported === undefined
        ? (text.trim() === "" && cap <= LARGEST_TELLING_CAP) || tokensIn(core, text) >= cap / 2
        : reported >= NEAR_THE_CAP * cap;
    return isAtCap && !core.call("isLooping", text, this.asked.prompt);
  }
}
