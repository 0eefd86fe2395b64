import { type CompareProblem, problemsFromTable } from "thoughtgraph/compare";
import { firstRepeated } from "../../../common/list-text";
import { inFileWords } from "../run/form-words";

export interface ProblemFile {
  name: string;
  problems: CompareProblem[];
  /** What the reader passed over or assumed. */
  notes: string[];
}

function checkIds(problems: CompareProblem[]): void {
  const ids = problems.map(({ id = "" }) => id);
  const repeated = firstRepeated(ids);
  if (repeated === undefined) return;
  const first = ids.indexOf(repeated);
  const second = ids.indexOf(repeated, first + 1);
  throw new Error(
    `Rows ${first + 1} and ${second + 1} below the header both have the id “${repeated}”. Give each row its own.`,
  );
}

export async function readProblemFile(file: File, sheet?: number): Promise<ProblemFile> {
  const { readTable } = await import("thoughtgraph/files");
  const notes: string[] = [];
  // Only the header can tell the task, so there must be one.
  const table = await readTable(file, {
    sheet,
    header: true,
    onNote: ({ message }) => notes.push(inFileWords(message, file.name)),
  });
  const problems = problemsFromTable(table);
  checkIds(problems);
  return { name: file.name, problems, notes };
}
