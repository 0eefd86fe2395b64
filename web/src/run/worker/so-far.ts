import type { Run } from "thoughtgraph";

/** The gap after a look, as a multiple of the time that it took. */
const REST_FACTOR = 20;

/** Looks at a waiting run's answer so far. That costs as much as the whole answer, so a large one is seen seldom. */
export class SoFar {
  #isStale = true;
  /** The JSON that the page has. */
  #shown = "null";
  #notBefore = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `onDue` is called when a look that was put off may be taken. */
  constructor(private readonly onDue: () => void) {}

  markChanged(): void {
    this.#isStale = true;
  }

  /** The answer so far as JSON, if the page should get another. A run at rest is never shown out of date. */
  take(run: Run, isWaiting: boolean, isAtRest: boolean): string | undefined {
    clearTimeout(this.#timer);
    if (!this.#isStale) return undefined;
    const start = performance.now();
    if (isWaiting && !isAtRest && this.#shown !== "null" && start < this.#notBefore) {
      this.#timer = setTimeout(this.onDue, this.#notBefore - start);
      return undefined;
    }
    this.#isStale = false;
    const json = JSON.stringify((isWaiting && run.answerSoFar()) || null);
    const end = performance.now();
    this.#notBefore = end + (end - start) * REST_FACTOR;
    if (json === this.#shown) return undefined;
    this.#shown = json;
    return json;
  }
}
