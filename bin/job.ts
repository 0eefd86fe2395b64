import type { AnswerKind, AnyProblem, Note } from "thoughtgraph";
import type { NamedDocument } from "thoughtgraph/files";

/** A problem, with what the command knows of the files that it came from. */
export interface Job {
  problem: AnyProblem;
  kind: AnswerKind;
  /** From reading the files. */
  notes: Note[];
  inputFiles: string[];
  documents?: NamedDocument[];
  /** Of its rows, in the files' order. */
  columns?: string[];
  /** The problem was written by the user, so the library's names for its parts are the user's too. */
  isFromFile?: boolean;
}
