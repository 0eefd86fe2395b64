import { type CompareProblem, compare, problemsFromTable } from "thoughtgraph/compare";
import { attempt, messageOf } from "../../../common/attempt";
import { firstRepeated } from "../../../common/list-text";
import { inFileWords } from "../run/form-words";

export interface ProblemFile {
  name: string;
  problems: CompareProblem[];
  /** What the reader passed over or assumed. */
  notes: string[];
}

export const MOST_PROBLEMS = 1000;
/** Whether a problem fits a model's context is not the file's fault. */
const ANY_CONTEXT = { contextTokens: 1_000_000 };

/** The library names a problem's keys. In a file they are columns. */
function inColumnWords(message: string): string {
  return message
    .replace(/^Problem .*?, method "auto": /s, "")
    .replace(/^expected\.(.+?) must be a finite number/, "the count of “$1” in the column “expected” must be a number")
    .replace(/^expected\b/, "the column “expected”")
    .replace(/^problem\.input\.documents is empty.*/, "every document is empty")
    .replace(/^problem\.input\.(\w+)/, "the column “$1”")
    .replace(/, not an array$/, "")
    .replace(
      /(?<=below the header: ).*\bJSON\b.*/s,
      'the column “expected” must be such as {"Peru": 2}, or Peru, Peru',
    );
}

/** A comparison that is stopped from the start checks its problem, and asks nothing. */
async function checkRows(problems: CompareProblem[]): Promise<void> {
  const stopped = { methods: ["auto"], model: async () => "", signal: AbortSignal.abort() };
  for (const [index, problem] of problems.slice(0, MOST_PROBLEMS).entries()) {
    await compare({ ...stopped, problems: [{ ...problem, options: ANY_CONTEXT }] }).catch((error) => {
      throw new Error(`Row ${index + 1} below the header: ${inColumnWords(messageOf(error))}`);
    });
  }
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
  const problems = attempt(() => problemsFromTable(table));
  if (!problems.ok) throw new Error(inColumnWords(problems.message));
  checkIds(problems.value);
  await checkRows(problems.value);
  return { name: file.name, problems: problems.value, notes };
}
