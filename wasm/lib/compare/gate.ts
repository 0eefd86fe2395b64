import { ThoughtGraphError } from "../error.js";
import type { Model } from "../types.js";

/** Errors that the next run would meet too. Any other fails only its own run. */
const STOPS_ALL = ["bad_key", "quota_exhausted", "unknown_model", "network", "rate_limited"];

/**
 * Shares one model among runs: so many requests at once, and none after it is shut.
 * @internal
 */
export class Gate {
  shutBy: ThoughtGraphError | undefined;
  #free: number;
  readonly #waiting: (() => void)[] = [];

  constructor(
    readonly model: Model,
    concurrency: number,
  ) {
    this.#free = concurrency;
  }

  /** The prefix keeps the ids of different runs apart. */
  modelFor(prefix: string): Model {
    return async (request) => {
      if (this.#free > 0) this.#free--;
      else await new Promise<void>((resolve) => this.#waiting.push(resolve));
      try {
        request.signal?.throwIfAborted();
        if (this.shutBy) throw this.shutBy;
        return await this.model({ ...request, id: prefix + request.id });
      } catch (error) {
        if (error instanceof ThoughtGraphError && STOPS_ALL.includes(error.code)) this.shutBy ??= error;
        throw error;
      } finally {
        const next = this.#waiting.shift();
        if (next) next();
        else this.#free++;
      }
    };
  }
}
