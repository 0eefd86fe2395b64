import { type Context, listed, quoted } from "./options.js";
import { DATE, type Row, type Sheet } from "./sheet.js";

export interface Cell {
  text: string;
  /** Such as "row 3". */
  place: string;
  /** The number behind a cell of a workbook. */
  amount?: number;
  isDate?: boolean;
}

const ROW_LABEL = /^(id|#|no\.?|nr\.?|index|row)$/i;

function cellOf({ number, cells, amounts }: Row, index: number): Cell {
  const cell = { text: cells[index], place: `row ${number}` };
  const amount = amounts?.[index] ?? Number.NaN;
  if (Number.isNaN(amount)) return cell;
  return amount === DATE ? { ...cell, isDate: true } : { ...cell, amount };
}

function namedColumns({ columns }: Sheet, column: string | number, context: Context): number[] {
  const where = (matches: (name: string, i: number) => boolean): number[] =>
    columns.flatMap((name, i) => (matches(name, i) ? [i] : []));
  const exact = where((name, i) => name === column || i === column);
  const wanted = typeof column === "string" ? column.normalize("NFC").trim().toLowerCase() : undefined;
  const found = exact.length > 0 ? exact : where((name) => name.toLowerCase() === wanted);
  if (found.length > 0) return found;
  throw context.failure(
    "unknown_column",
    `has no column ${JSON.stringify(column)}. Its columns are ${listed(columns.map(quoted))}`,
  );
}

function fittingColumns({ columns, rows }: Sheet, fits: (cell: Cell) => boolean): number[] {
  const cellsOf = (i: number): Cell[] =>
    rows
      .slice(0, 1000)
      .filter((row) => row.cells[i])
      .map((row) => cellOf(row, i));
  const all = columns.map((_, i) => i);
  const fitting = all.filter((i) => cellsOf(i).length > 0 && cellsOf(i).filter(fits).length * 2 >= cellsOf(i).length);
  const withoutLabels = fitting.filter((i) => !ROW_LABEL.test(columns[i]));
  return withoutLabels.length > 0 ? withoutLabels : all;
}

/** The filled cells of the column that the caller names, or else of the only one whose cells fit. */
export function columnOf(sheet: Sheet, fits: (cell: Cell) => boolean, context: Context): Cell[] {
  const { columns, rows } = sheet;
  const { column } = context.options;
  if (rows.length === 0) throw context.failure("empty_file", "has no rows of data");
  const found = column === undefined ? fittingColumns(sheet, fits) : namedColumns(sheet, column, context);
  if (found.length > 1) {
    const remedy =
      column === undefined
        ? 'Choose one with the option `column`, or give `format: "list"` if this is no table'
        : "Choose one by its index";
    throw context.failure(
      "ambiguous_column",
      `has several columns that could be meant. Its columns are ${listed(columns.map(quoted))}. ${remedy}`,
    );
  }
  const [index] = found;
  if (column === undefined && columns.length > 1) {
    context.passOver(`Only the column ${quoted(columns[index])} was read, of ${listed(columns.map(quoted))}.`);
  }
  const empty = rows.filter((row) => !row.cells[index]).map((row) => row.number);
  if (empty.length === rows.length)
    throw context.failure("empty_file", `has nothing in the column ${quoted(columns[index])}`);
  if (empty.length > 0)
    context.passOver(`These rows have nothing in the column ${quoted(columns[index])}: ${listed(empty)}.`);
  return rows.filter((row) => row.cells[index]).map((row) => cellOf(row, index));
}
