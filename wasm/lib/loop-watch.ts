import type { Core } from "./core.js";
import type { Reply } from "./types.js";

/** Each look goes through the whole text, so they grow rarer as it grows. */
const LEAST_GROWTH = { characters: 100, share: 0.05 };

/**
 * Follows one request's reply as it streams, and stops it if it loops. A model may do so up to its token limit.
 * @internal
 */
export class LoopWatch {
  readonly #core: Core;
  readonly #prompt: string;
  #controller: AbortController | undefined;
  #text = "";
  #nextLook = 0;
  #giveUp: ((reply: Reply) => void) | undefined;
  stopped = false;

  constructor(core: Core, prompt: string) {
    this.#core = core;
    this.#prompt = prompt;
  }

  /** Made only for a model that asks, since that costs more than all the rest of a request. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  abort(reason: unknown): void {
    this.#controller ??= new AbortController();
    this.#controller.abort(reason);
  }

  /** The model's reply; or, as soon as that loops, the text so far as one that was cut off. */
  race(ask: () => Promise<string | Reply>): Promise<string | Reply> {
    return new Promise((resolve, reject) => {
      this.#giveUp = resolve;
      ask().then(resolve, reject);
    });
  }

  add(delta: string): void {
    // A reply that comes in one piece is over, and stopping it would only lose its usage.
    const isFirst = this.#text === "";
    this.#text += delta;
    const { length } = this.#text;
    if (isFirst || length < this.#nextLook) return;
    this.#nextLook = length + Math.max(LEAST_GROWTH.characters, length * LEAST_GROWTH.share);
    if (!this.#core.call("isLooping", this.#text, this.#prompt)) return;
    this.stopped = true;
    this.#giveUp?.({ text: this.#text, truncated: true });
    this.abort(new DOMException("The reply repeats itself", "AbortError"));
  }

  /** Another attempt starts afresh. */
  reset(): void {
    this.#text = "";
    this.#nextLook = 0;
  }
}
