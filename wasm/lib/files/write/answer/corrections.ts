import { inWords, isEmpty } from "./cells.js";
import { faultIn } from "./fields.js";
import type { AnswerCell, AnswerTable, Correction, TableKind, Uncorrected } from "./types.js";

/** The run's quotes are no proof of another value, so they stay only if the person gave the same one. */
function correctedCell(cell: AnswerCell, correction: Correction): AnswerCell {
  const { value, quote } = correction;
  const isSame = JSON.stringify(value) === JSON.stringify(cell.value) || (isEmpty(value) && isEmpty(cell.value));
  const remark = isSame ? "confirmed by hand" : `corrected by hand (was ${inWords(cell.value)})`;
  return { ...cell, value, doubts: [], remark, quotes: quote ? [quote] : isSame ? cell.quotes : [], correction };
}

/** The cell that a correction is for, or why there is none. */
function placeOf(kind: TableKind, table: Uncorrected, correction: Correction): [row: number, column: number] | string {
  if (kind === "ranking") return "A rank cannot be corrected";
  const { row: id, field, value, quote } = Object(correction) as Correction;
  const column = kind === "labels" ? 0 : table.fields.findIndex(({ name }) => name === field);
  if (column < 0) return `The table has no field ${inWords(field)}`;
  const fault = faultIn(value, table.fields[column]);
  if (fault) return fault;
  const row = table.indexOf(id);
  if (row < 0) return "The table does not have its row, or cannot tell it from another";
  if (quote) {
    const text = quote.source === table.row(row).origin?.source ? table.documents[quote.source]?.text : undefined;
    if (!quote.span || text === undefined || text.slice(quote.span.start, quote.span.end) !== quote.quote)
      return "Its quote is not at that place in the row's document";
  }
  return [row, column];
}

/** @internal */
export function corrected(kind: TableKind, table: Uncorrected, corrections: readonly Correction[]): AnswerTable {
  const unapplied: AnswerTable["unapplied"] = [];
  /** By row, and then by column. */
  const applied = new Map<number, Map<number, Correction>>();
  for (const correction of corrections) {
    const place = placeOf(kind, table, correction);
    if (typeof place === "string") unapplied.push({ correction, reason: place });
    else applied.set(place[0], (applied.get(place[0]) ?? new Map()).set(place[1], correction));
  }
  return {
    ...table,
    unapplied,
    row(index) {
      const row = table.row(index);
      for (const [column, correction] of applied.get(index) ?? [])
        row.cells[column] = correctedCell(row.cells[column], correction);
      return row;
    },
  };
}
