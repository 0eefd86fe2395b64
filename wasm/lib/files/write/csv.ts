import { type PlainCell, type PlainTable, textOf } from "./rows.js";

/** Spreadsheets skip leading space, and some take the full-width signs too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)*%?$/;
/** Where a spreadsheet that splits at semicolons or tabs would start a cell, in spite of the quotes. */
const INNER_FORMULA = /([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

function field(cell: PlainCell): string {
  if (typeof cell !== "string") return textOf(cell);
  const text = (FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? "'" : "") + cell.replace(INNER_FORMULA, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @internal */
export function csvText(table: PlainTable): string {
  // A blank line would be no row at all.
  return table.map((row) => `${row.map(field).join(",") || (row.length > 0 ? '""' : "")}\r\n`).join("");
}
