export type Cell = string | number | boolean | null | undefined;

/** Spreadsheets skip leading space, and some take the full-width signs too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;
/** Where a spreadsheet that splits at semicolons or tabs would start a cell, in spite of the quotes. */
const INNER_FORMULA = /([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = (FORMULA.test(cell) ? "'" : "") + cell.replace(INNER_FORMULA, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** CSV text, the header being the first row. Text that a spreadsheet would run gets an apostrophe; numbers stay. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
}
