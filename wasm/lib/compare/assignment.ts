// A problem of a comparison as a run, and that run's result as a row.
import { leavesContextOpen } from "../context.js";
import type { Core } from "../core.js";
import { ThoughtGraphError } from "../error.js";
import type { Result } from "../problems.js";
import { CoreRun } from "../run.js";
import type { CompareProblem, ComparisonRow } from "./types.js";

/**
 * One method on one problem, as the caller gave them.
 * @internal
 */
export class Assignment {
  constructor(
    readonly core: Core,
    readonly given: CompareProblem & { id: string },
    readonly method: string,
  ) {}

  get problem(): string {
    return this.given.id;
  }

  get needsContext(): boolean {
    return leavesContextOpen({ ...this.given, method: this.method });
  }

  /** `contextTokens` is for a problem that leaves it open. */
  createRun(contextTokens: number | undefined): CoreRun {
    const { id: _id, expected: _expected, ...problem } = this.given;
    const learned = contextTokens && this.needsContext && { options: { ...problem.options, contextTokens } };
    return CoreRun.create(this.core, { ...problem, ...learned, method: this.method });
  }

  /** Throws if it cannot be run or graded. */
  check(contextTokens: number | undefined): void {
    try {
      this.createRun(contextTokens).dispose();
      this.#errorOf(null);
    } catch (error) {
      if (!(error instanceof ThoughtGraphError)) throw error;
      throw new ThoughtGraphError(error.code, `Problem "${this.problem}", method "${this.method}": ${error.message}`);
    }
  }

  /** `failure` is the message of the error that ended the run. */
  rowOf({ status, answer, notes, usage }: Result, failure?: string): ComparisonRow {
    const row: ComparisonRow = {
      method: this.method,
      problem: this.problem,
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

  #errorOf(answer: unknown): number {
    const { task, input, expected } = this.given;
    return this.core.call("grade", task, input, expected, answer);
  }
}
