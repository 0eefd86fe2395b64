import { ThoughtGraphError } from "../error.js";
import type { Model } from "../types.js";

/** Errors that the next run would meet too. Any other fails only its own run. */
const STOPS_ALL = ["bad_key", "quota_exhausted", "unknown_model", "network", "rate_limited"];

/**
 * The code of a request that the gate did not let through.
 * @internal
 */
export const NOT_SENT = "not_sent";

/**
 * The requests under way in a comparison, which may be of several calls.
 * @internal
 */
export interface Traffic {
  underWay: number;
  /** Lets in what waits at the latest call's gate. */
  onFree?: () => void;
}

/**
 * Shares one model among runs: so many requests at once, and none after it is shut.
 * @internal
 */
export class Gate {
  #isShut = false;
  readonly #waiting: ((mayPass: boolean) => void)[] = [];

  constructor(
    readonly model: Model,
    readonly concurrency: number,
    readonly traffic: Traffic,
    readonly onFatal: (error: ThoughtGraphError) => void,
  ) {
    traffic.onFree = () => this.#admit();
  }

  shut(): void {
    this.#isShut = true;
    this.#admit();
  }

  /** The prefix keeps the ids of different runs apart. */
  modelFor(prefix: string): Model {
    const model: Model = async (request) => {
      const mayPass = await new Promise<boolean>((resolve) => {
        this.#waiting.push(resolve);
        this.#admit();
      });
      try {
        if (this.#isShut) throw new ThoughtGraphError(NOT_SENT, "The comparison has stopped");
        request.signal?.throwIfAborted();
        return await this.model({ ...request, id: prefix + request.id, onQueued: request.onQueued });
      } catch (error) {
        if (error instanceof ThoughtGraphError && STOPS_ALL.includes(error.code)) this.onFatal(error);
        throw error;
      } finally {
        if (mayPass) this.traffic.underWay--;
        this.traffic.onFree?.();
      }
    };
    if (this.model.limits) model.limits = this.model.limits.bind(this.model);
    return model;
  }

  #admit(): void {
    if (this.#isShut) for (const resolve of this.#waiting.splice(0)) resolve(false);
    while (this.#waiting.length > 0 && this.traffic.underWay < this.concurrency) {
      this.traffic.underWay++;
      this.#waiting.shift()?.(true);
    }
  }
}
