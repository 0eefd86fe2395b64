import type { Core } from "../core.js";
import { ThoughtGraphError } from "../error.js";
import type { Result } from "../problems.js";
import { CoreRun } from "../run.js";
import type { SavedTrial } from "./saved.js";
import { totalUsage } from "./summary.js";
import type { CompareProblem, ComparisonRow } from "./types.js";

/**
 * One method on one problem. Its run is in memory only between `open` and `close`.
 * @internal
 */
export class Trial {
  #state: SavedTrial;
  #run: CoreRun | undefined;

  constructor(
    readonly core: Core,
    readonly problem: CompareProblem & { id: string },
    readonly method: string,
    fingerprint: string,
  ) {
    const usage = totalUsage([]);
    this.#state = {
      fingerprint,
      row: { method, problem: problem.id, status: "waiting", error: null, solved: false, usage },
    };
    // A mistake in the last problem must show before the first is paid for.
    try {
      this.#create().dispose();
      this.#errorOf(null);
    } catch (error) {
      if (!(error instanceof ThoughtGraphError)) throw error;
      throw new ThoughtGraphError(error.code, `Problem "${problem.id}", method "${method}": ${error.message}`);
    }
  }

  get row(): ComparisonRow {
    return this.#state.row;
  }

  restore(saved: SavedTrial): void {
    if (saved.fingerprint !== this.#state.fingerprint) {
      const message = `options.saved was made with another problem "${this.problem.id}". Pass the same problems, or leave it out`;
      throw new ThoughtGraphError("invalid_saved_comparison", message);
    }
    this.#state = saved;
  }

  open(): CoreRun {
    const { run: saved } = this.#state;
    this.#run = saved ? CoreRun.open(this.core, saved) : this.#create();
    return this.#run;
  }

  /** `failure` is the message of the error that ended the run. */
  close(failure?: string): void {
    this.#state = this.state(failure);
    this.#run?.dispose();
    this.#run = undefined;
  }

  state(failure?: string): SavedTrial {
    if (!this.#run) return this.#state;
    const result = this.#run.result();
    const run = result.status === "waiting" && result.usage.replies > 0 ? this.#run.save() : undefined;
    return { fingerprint: this.#state.fingerprint, row: this.#rowOf(result, failure), run };
  }

  #rowOf({ status, answer, notes, usage }: Result, failure?: string): ComparisonRow {
    const row: ComparisonRow = {
      method: this.method,
      problem: this.problem.id,
      status,
      error: null,
      solved: false,
      usage,
    };
    if (status === "waiting") {
      return failure === undefined ? row : { ...row, status: "failed", error: this.#errorOf(null), message: failure };
    }
    const error = this.#errorOf(answer);
    return { ...row, error, solved: error === 0, ...(status === "incomplete" && { message: notes.at(-1)?.message }) };
  }

  #create(): CoreRun {
    const { id: _id, expected: _expected, ...problem } = this.problem;
    return CoreRun.create(this.core, { ...problem, method: this.method });
  }

  #errorOf(answer: unknown): number {
    const { task, input, expected } = this.problem;
    return this.core.call("grade", task, input, expected, answer);
  }
}
