import type { UnsavedReply } from "./types.js";

/** A mistake of the caller, a limit, or a failure of a model's provider. A bad reply is never thrown. */
export class ThoughtGraphError extends Error {
  override name = "ThoughtGraphError";
  /** A stable name for the kind of failure, such as `invalid_argument` or `limit_exceeded`. */
  readonly code: string;
  /** When `solve` had to stop: the run so far, for `openRun`. Absent if it is too large to save. */
  declare saved?: string;
  /** The replies of that call which may be neither in `saved` nor in a journal, in order, for `run.answer`. */
  declare replies?: UnsavedReply[];

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function invalidArgument(message: string): ThoughtGraphError {
  return new ThoughtGraphError("invalid_argument", message);
}

/** @internal */
export function messageOf(error: unknown): string {
  try {
    return error instanceof Error ? String(error.message) : String(error);
  } catch {
    return "it threw something that is not an error";
  }
}
