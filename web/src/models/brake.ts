import type { Model, ModelRequest } from "thoughtgraph";

/**
 * Pauses one call of `solve` or `compare`, which must be given `model` and `signal`. An abort alone would drop the
 * requests under way, and a provider bills them all the same.
 */
export class Brake {
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;
  /** For each request under way, what gives it up if it is only waiting for another attempt. */
  readonly #underWay = new Set<() => void>();
  #isOn = false;

  constructor(readonly source: Model) {}

  readonly model: Model = async (request) => {
    const reply = this.#isOn ? undefined : await this.#send(request);
    if (reply !== undefined) return reply;
    // To throw before the abort would count as a failure of the model.
    if (!this.signal.aborted) await new Promise((resolve) => this.signal.addEventListener("abort", resolve));
    throw this.signal.reason;
  };

  /** Sends nothing more, and aborts once the replies under way are in. */
  pause(): void {
    this.#isOn = true;
    for (const giveUpIfIdle of this.#underWay) giveUpIfIdle();
    this.#abortIfQuiet();
  }

  stopNow(): void {
    this.#isOn = true;
    this.#abort.abort();
  }

  /** Gives nothing for a request that was given up. */
  async #send(request: ModelRequest): Promise<Awaited<ReturnType<Model>> | undefined> {
    const own = new AbortController();
    let nextAttempt = 0;
    const giveUpIfIdle = () => performance.now() < nextAttempt && own.abort();
    const onRetry: ModelRequest["onRetry"] = (retry) => {
      nextAttempt = performance.now() + retry.waitMs;
      if (this.#isOn) own.abort();
      else request.onRetry?.(retry);
    };
    // The request's own signal stops this one reply, as when it loops.
    const signal = AbortSignal.any([this.signal, own.signal, ...(request.signal ? [request.signal] : [])]);
    this.#underWay.add(giveUpIfIdle);
    try {
      return await this.source({ ...request, onRetry, signal });
    } catch (error) {
      if (own.signal.aborted) return undefined;
      throw error;
    } finally {
      this.#underWay.delete(giveUpIfIdle);
      this.#abortIfQuiet();
    }
  }

  #abortIfQuiet(): void {
    // The last reply must reach its run first.
    if (this.#isOn && this.#underWay.size === 0) setTimeout(() => this.#abort.abort());
  }
}
