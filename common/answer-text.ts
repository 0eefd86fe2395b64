// An answer as text or as rows, for a file.
import type { AnswerKind, AnyProblem, MergeDecision, Result } from "thoughtgraph";
import type { Cell } from "thoughtgraph/files";

/** With `decisions`, the answer and the evidence are those after a review. The status and the notes stay the run's. */
export type ShownResult = Result & { decisions?: MergeDecision[] };

export const NOTES_PREDATE_REVIEW = "It has been reviewed since these notes were made, which may have put some right.";

/** The most frequent first. */
export function sortedCounts(answer: unknown): [term: string, count: number][] {
  return Object.entries(answer as Record<string, number>).sort(([, a], [, b]) => b - a);
}

const isCell = (value: unknown): value is Cell => typeof value !== "object" || value === null;

/** The answer as a table, if it has that shape. */
export function tableOf(kind: AnswerKind, answer: unknown): { columns: string[]; rows: Cell[][] } | undefined {
  if (kind === "counts") return { columns: ["term", "count"], rows: sortedCounts(answer) };
  if (!Array.isArray(answer) || !answer.every(isCell)) return undefined;
  return { columns: [kind === "numbers" ? "number" : "item"], rows: answer.map((item) => [item]) };
}

export function textOf(kind: AnswerKind, answer: unknown): string {
  if (typeof answer === "string") return answer;
  if (kind === "numbers") return (answer as number[]).join(", ");
  if (kind === "counts")
    return sortedCounts(answer)
      .map(([term, count]) => `${term}: ${count}`)
      .join("\n");
  return JSON.stringify(answer ?? null, null, 2);
}

export const inline = (text: string) => text.replace(/[\\`*_[\]<>|#]/g, "\\$&").replace(/\s+/g, " ");

/** A value of the user's or of the run's, as a table shows it. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map((each) => cellText(each)).join("; ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function markdownTable({
  columns,
  rows,
}: {
  columns: readonly string[];
  rows: readonly (readonly Cell[])[];
}): string {
  const line = (cells: readonly unknown[]) => `| ${cells.map((cell) => inline(cellText(cell))).join(" | ")} |`;
  return [line(columns), line(columns.map(() => "---")), ...rows.map(line)].join("\n");
}

function markdownBody(kind: AnswerKind, answer: unknown): string {
  if (kind === "counts") {
    const rows = sortedCounts(answer).map(([term, count]) => `| ${inline(term)} | ${count} |`);
    return ["| Term | Count |", "| --- | ---: |", ...rows].join("\n");
  }
  const text = textOf(kind, answer);
  return kind === "json" && typeof answer !== "string" ? `\`\`\`json\n${text}\n\`\`\`` : text;
}

/** An answer that is not done says so, because the file travels without the page. */
export function warningOf({ status, notes }: Result, isReviewed: boolean): string {
  if (status === "done") return "";
  if (status === "waiting") return "> **The run is unfinished.**\n\n";
  const title = `> **This answer is incomplete.**${isReviewed ? ` ${NOTES_PREDATE_REVIEW}` : ""}`;
  return [title, ...notes.map((note) => `> - ${inline(note.message)}`), "", ""].join("\n");
}

export function markdownOf(kind: AnswerKind, result: ShownResult): string {
  return `${warningOf(result, result.decisions !== undefined)}${markdownBody(kind, result.answer).trimEnd()}\n`;
}

export function fileNameOf({ task }: AnyProblem, { status }: Pick<Result, "status">): string {
  return `${task}-answer${{ done: "", incomplete: "-incomplete", waiting: "-unfinished" }[status]}`;
}

export function jsonOf({ status, answer, evidence, decisions, notes, usage }: ShownResult): string {
  return `${JSON.stringify({ status, answer, evidence, decisions, notes, usage }, null, 2)}\n`;
}
