const LEAST_GAP_MS = 100;
/** The gap after a job, as a multiple of the time that it took. */
const REST_FACTOR = 3;

/** Does a job soon after it is asked for, once for any number of asks, and less often the longer it takes. */
export class Pacer {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #notBefore = 0;
  #running = 0;
  #isAsked = false;

  constructor(private readonly job: () => Promise<void>) {}

  ask(): void {
    this.#isAsked = true;
    if (this.#running === 0) this.#timer ??= setTimeout(() => this.now(), this.#notBefore - performance.now());
  }

  async now(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isAsked = false;
    this.#running++;
    const start = performance.now();
    try {
      await this.job();
    } finally {
      const end = performance.now();
      this.#notBefore = end + Math.max(LEAST_GAP_MS, (end - start) * REST_FACTOR);
      this.#running--;
      if (this.#isAsked) this.ask();
    }
  }
}
