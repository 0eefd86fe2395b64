import { abortable } from "./waiting.js";

/** Few servers refuse a cap of this size. */
const SAFE_CAP = 4096;
/** A refusal comes at once, whereas a server that is working may send no headers for minutes. */
const LONGEST_TRIAL_MS = 2000;

/** Lets the first request with a large cap go ahead alone, so that the others need not all be refused as well. */
export class CapTrial {
  private outcome: Promise<void> | undefined;

  /** The first request gets a function, to call once the server has taken its cap. The others wait for that. */
  async enter(cap: number | undefined, signal: AbortSignal | undefined): Promise<(() => void) | undefined> {
    if (!cap || cap <= SAFE_CAP) return undefined;
    if (this.outcome) return abortable(this.outcome, signal).then(() => undefined);
    let end: (() => void) | undefined;
    this.outcome = new Promise((resolve) => {
      const timer = setTimeout(resolve, LONGEST_TRIAL_MS);
      end = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    return end;
  }
}
