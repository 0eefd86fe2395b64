import { type Grid, usualLength } from "./grid.js";
import { isMissingNumber, isNumeric } from "./numerals.js";
import { type Context, listed, quoted } from "./options.js";

export interface Row {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  cells: string[];
  /** In a workbook, the number behind each cell, which its format may round. NaN for text, and `DATE` for a date. */
  amounts?: number[];
}

export interface Sheet {
  columns: string[];
  rows: Row[];
  /** Empty for JSON, a workbook and a page. */
  delimiter: string;
  /** Whether the first row was taken for the header. Absent where there is no such choice, as with JSON's keys. */
  header?: boolean;
}

export const DATE = Number.POSITIVE_INFINITY;

const MOST_CELLS = 32_000_000;
const MOST_TITLE_ROWS = 20;
const USUAL_HEADER = /^(names?|items?|titles?|texts?|values?|descriptions?|labels?|entry|entries|ideas?|options?)$/i;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt):?$/i;

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
const extent = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;
const isNumber = ({ cells, amounts }: Row, i: number): boolean =>
  Number.isFinite(amounts?.[i]) || isNumeric(cells[i] ?? "");
const hasNumber = (row: Row | undefined): boolean => row?.cells.some((_, i) => isNumber(row, i)) ?? false;
const described = (row: Row): string => `Row ${row.number}, ${quoted(filled(row).join(", "))},`;

export function requireFewCells(count: number, context: Context): void {
  if (count > MOST_CELLS)
    throw context.failure("limit_exceeded", "has more cells than the limit of 32 million. Split it up");
}

/** Has no numbers, unless they are years in a row. */
function mayBeHeader(row: Row): boolean {
  const numbers = row.cells.filter((_, i) => isNumber(row, i)).map(Number);
  const areYears =
    numbers.length > 1 && numbers.every((year, i) => year > 1800 && year < 2200 && year === numbers[0] + i);
  return (numbers.length === 0 || areYears) && !row.cells.some(isMissingNumber);
}

/** How many rows stand above the table: a title, details of an export, names for groups of columns. */
function titleRows(rows: Row[]): number {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const isHeaderOfNumbers = (at: number): boolean =>
    at < top.length && mayBeHeader(top[at]) && rows.slice(at + 1, at + 3).some(hasNumber);
  const sample = rows.slice(0, 10 * MOST_TITLE_ROWS);
  const width = Math.max(usualLength(sample.map(extent)), usualLength(sample.map(extent).filter((size) => size > 1)));
  const isTitle = (row: Row, at: number): boolean => {
    if (at + 1 === rows.length || width < 2) return false;
    const next = rows[at + 1];
    if (row.cells.length < width && (filled(row).length === 1 || next.cells.length < width || mayBeHeader(next)))
      return true;
    // In a workbook, a title is often centred above its table.
    if (filled(row).length === 1 && (row.cells[0] || (row.amounts && width > 2))) return true;
    const isSetApart = next.number > row.number + 1;
    return (
      isHeaderOfNumbers(at + 1) && !hasNumber(row) && filled(next).length >= filled(row).length + (isSetApart ? 0 : 1)
    );
  };
  const count = Math.max(
    0,
    top.findIndex((row, at) => !isTitle(row, at)),
  );
  // Details as wide as the table, such as "Exported by, Ann", end at a blank row.
  const afterGap = top.findIndex((row, at) => at > count && row.number > top[at - 1].number + 1);
  const isDetail = (row: Row): boolean => filled(row).length <= 2;
  const startsAfterGap =
    afterGap > 0 &&
    isHeaderOfNumbers(afterGap) &&
    extent(top[afterGap]) >= width &&
    top.slice(count, afterGap).every(isDetail);
  return startsAfterGap && (count > 0 || !top.slice(0, afterGap).some(hasNumber)) ? afterGap : count;
}

function hasHeader([first, ...rest]: Row[], context: Context): boolean {
  const { header, column } = context.options;
  if (header !== undefined) return header;
  if (typeof column === "string" && first.cells.some((cell) => cell.toLowerCase() === column.trim().toLowerCase()))
    return true;
  if (!mayBeHeader(first)) return false;
  if (rest.slice(0, MOST_TITLE_ROWS).some(hasNumber) && (extent(first) > 1 || rest.slice(0, 2).every(hasNumber)))
    return true;
  // Among texts alone, nothing marks the header.
  const isHeader = extent(first) > 1 || USUAL_HEADER.test(first.cells[0]);
  context.assume(
    `${described(first)} was taken for ${isHeader ? "the header" : "data"}. If it is not, give the option \`header: ${!isHeader}\`.`,
  );
  return isHeader;
}

/** "(kg)", or words that stand only above numbers. */
function givesUnits([row, next]: Row[]): boolean {
  if (!next || !mayBeHeader(row) || hasNumber(row) || !hasNumber(next)) return false;
  return row.cells.every((cell, i) => !cell || /^[([].*[)\]]$/.test(cell) || (extent(next) > 1 && isNumber(next, i)));
}

export function sheetOf(grid: Pick<Grid, "rows" | "delimiter">, context: Context): Sheet {
  const rows = grid.rows.map((cells, i) => ({ number: i + 1, cells }));
  return { ...sheetOfCells(rows, context), delimiter: grid.delimiter };
}

/** Finds the header and the data among rows. `startsWithHeader` is for a file that marks its header. */
export function sheetOfCells(all: Row[], context: Context, startsWithHeader = false): Sheet {
  const rows = all.filter((row) => extent(row) > 0);
  const isMarked = startsWithHeader && rows[0] === all[0];
  const { everyRow } = context.options;
  if (rows.length === 0) throw context.failure("empty_file", "has only empty cells");
  for (const row of rows.splice(0, isMarked || everyRow ? 0 : titleRows(rows)))
    context.passOver(`${described(row)} stands above the table.`);
  const header = (isMarked ? context.options.header !== false : hasHeader(rows, context)) ? rows.shift() : undefined;
  if (header && !isMarked && !everyRow && givesUnits(rows))
    context.passOver(`${described(rows.splice(0, 1)[0])} was taken for units.`);
  const last = rows.at(-1);
  if (last && !everyRow && rows.length > 2 && hasNumber(last) && filled(last).some((cell) => TOTAL.test(cell))) {
    context.passOver(`${described(last)} was taken for a total.`);
    rows.pop();
  }
  // Among the data, such a row may be a subtotal or an entry of that name.
  const totals = rows.filter((row) => TOTAL.test(row.cells.find(Boolean) ?? "") && hasNumber(row));
  if (totals.length > 0) {
    const numbers = listed(totals.map(({ number }) => number));
    context.assume(`These rows look like totals, and were read as data: ${numbers}.`);
  }

  const tooLong = header && rows.find((row) => extent(row) > header.cells.length);
  if (tooLong && !everyRow) {
    throw context.failure(
      "damaged_file",
      `has ${extent(tooLong)} cells in row ${tooLong.number}, but ${header.cells.length} in its header. Put quotation marks around a cell that holds the separator`,
    );
  }
  const width = rows.reduce((most, row) => Math.max(most, extent(row)), header ? extent(header) : 0);
  requireFewCells(width * rows.length, context);
  const columns = Array.from({ length: width }, (_, i) => header?.cells[i] || `Column ${i + 1}`);
  return {
    columns,
    rows: rows.map((row) =>
      row.cells.length === width ? row : { ...row, cells: columns.map((_, i) => row.cells[i] ?? "") },
    ),
    delimiter: "",
    header: header !== undefined,
  };
}
