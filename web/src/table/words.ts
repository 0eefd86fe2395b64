import type { AnswerRow, AnswerTable } from "thoughtgraph/files";
import { cellText } from "../../../common/answer-text";

export const rowsOf = (table: AnswerTable): AnswerRow[] =>
  Array.from({ length: table.length }, (_, at) => table.row(at));

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Tells a row from the others, in a heading. */
export function rowName({ id, given, origin }: AnswerRow): string {
  return origin ? cellText(given[0]) : `Item ${(Number(id) + 1).toLocaleString("en")}`;
}
