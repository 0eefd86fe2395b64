/** Does a job soon after it is asked for, once for any number of asks, and less often the longer it takes. */
export class Pacer {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #notBefore = 0;

  constructor(
    private readonly job: () => void,
    private readonly leastGapMs: number,
    /** The gap, as a multiple of the time for which the job last held the page. */
    private readonly restFactor: number,
  ) {}

  ask(): void {
    this.#timer ??= setTimeout(() => this.now(), this.#notBefore - performance.now());
  }

  now(): void {
    this.cancel();
    const start = performance.now();
    this.#notBefore = start + this.leastGapMs;
    this.job();
    // React renders what the job has changed in a microtask, which this one follows.
    queueMicrotask(() => {
      const end = performance.now();
      this.#notBefore = end + Math.max(this.leastGapMs, (end - start) * this.restFactor);
    });
  }

  /** Does the job now if it is due. */
  flush(): void {
    if (this.#timer !== undefined) this.now();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
