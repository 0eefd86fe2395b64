import { invalidArgument } from "./error.js";

/** @internal */
export function checkConcurrency(concurrency: number): void {
  if (concurrency === Infinity || (Number.isInteger(concurrency) && concurrency >= 1)) return;
  throw invalidArgument(`concurrency must be a whole number, 1 or more, not ${String(concurrency)}`);
}

/**
 * How many requests may be under way: halved by a rate limit, and raised by one for each round of replies after it.
 * @internal
 */
export class Throttle {
  readonly #most: number;
  #limit: number;
  #pausedUntil = 0;

  constructor(concurrency: number) {
    checkConcurrency(concurrency);
    this.#limit = this.#most = concurrency;
  }

  get limit(): number {
    return Math.floor(this.#limit);
  }

  /** How long until a new request may start. */
  get pauseMs(): number {
    return this.#pausedUntil && Math.max(0, this.#pausedUntil - performance.now());
  }

  rateLimited(underWay: number, waitMs: number): void {
    // The requests of one burst all meet the same limit, and count as one.
    if (this.pauseMs === 0) this.#limit = Math.max(1, Math.min(this.#limit, underWay) / 2);
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + waitMs);
  }

  succeeded(): void {
    this.#limit = Math.min(this.#most, this.#limit + 1 / this.#limit);
  }
}
