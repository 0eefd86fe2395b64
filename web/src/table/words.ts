import type { AnswerRow, AnswerTable } from "thoughtgraph/files";

export const rowsOf = (table: AnswerTable): AnswerRow[] =>
  Array.from({ length: table.length }, (_, at) => table.row(at));

/** A value of the user's or of the run's, as the page shows it. */
export function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map((each) => textOf(each)).join("; ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Tells a row from the others, in a heading. */
export function rowName({ id, given, origin }: AnswerRow): string {
  return origin ? textOf(given[0]) : `Item ${(Number(id) + 1).toLocaleString("en")}`;
}
