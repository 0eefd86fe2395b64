// From the cells of a sheet to rows of one length.
import { type Context, quoted } from "../options.js";
import { type Row, requireFewCells } from "../sheet.js";
import { columnOf, lettersOf, MOST_COLUMNS, rowOf } from "./address.js";
import type { Remarks } from "./remarks.js";
import type { SparseRow } from "./worksheet.js";

interface Merge {
  range: string;
  top: number;
  left: number;
  bottom: number;
  right: number;
}

function mergeOf(range: string): Merge {
  const [first, last = first] = range.split(":");
  return { range, top: rowOf(first), left: columnOf(first), bottom: rowOf(last), right: columnOf(last) };
}

/** Empties the cells that lie under a merged one, which some programs keep. */
export function applyMerges(rows: SparseRow[], ranges: string[], remarks: Remarks): void {
  const waiting = ranges.map(mergeOf).sort((a, b) => b.top - a.top);
  // For each column, the merge that began last.
  const latest = new Array<Merge | undefined>(MOST_COLUMNS);
  for (const { number, columns, cells } of rows) {
    while (waiting.length > 0 && waiting[waiting.length - 1].top <= number) {
      const merge = waiting.pop() as Merge;
      latest.fill(merge, merge.left, merge.right + 1);
    }
    for (const [i, column] of columns.entries()) {
      const merge = latest[column];
      if (!merge || merge.bottom < number) continue;
      if (merge.top === number && merge.left === column) {
        if (cells.length > 1 || merge.bottom > number) remarks.add("merged", merge.range);
        continue;
      }
      remarks.add("blanked", lettersOf(column) + number);
      cells[i] = "";
    }
  }
}

function cellsPerColumn(rows: SparseRow[]): Uint32Array {
  const counts = new Uint32Array(MOST_COLUMNS);
  for (const { columns, cells } of rows) for (const [i, column] of columns.entries()) if (cells[i]) counts[column]++;
  return counts;
}

/** Without the cells that are alone in their row and their column, with empty columns on both sides. */
export function withoutStrays(rows: SparseRow[], remarks: Remarks): SparseRow[] {
  const counts = cellsPerColumn(rows);
  if (counts.every((count) => count < 2)) return rows;
  return rows.filter(({ number, columns: [column], cells }) => {
    const isStray = cells.length === 1 && counts[column] === 1 && !counts[column - 1] && !counts[column + 1];
    if (isStray) remarks.add("stray", `${lettersOf(column)}${number} ${quoted(cells[0])}`);
    return !isStray;
  });
}

/** Leaves out the rows and columns that hold nothing. */
export function denseRows(rows: SparseRow[], context: Context): Row[] {
  let width = 0;
  const places = Array.from(cellsPerColumn(rows), (count) => (count > 0 ? width++ : -1));
  requireFewCells(width * rows.length, context);
  return rows
    .filter((row) => row.cells.some(Boolean))
    .map((row) => {
      if (row.columns.length === width && row.columns.every((column, i) => places[column] === i && row.cells[i]))
        return row;
      const cells = new Array<string>(width).fill("");
      const amounts = new Array<number>(width).fill(Number.NaN);
      for (const [i, column] of row.columns.entries()) {
        if (!row.cells[i]) continue;
        cells[places[column]] = row.cells[i];
        amounts[places[column]] = row.amounts[i];
      }
      return { number: row.number, cells, amounts };
    });
}
