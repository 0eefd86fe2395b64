import { invalidArgument } from "../../error.js";

/** A list becomes its items between semicolons, and any other object its JSON. */
export type Cell = string | number | bigint | boolean | Date | object | null | undefined;

/** In a `number` or `date` column, a workbook stores text such as "12.50" or "2026-03-05" as that. CSV keeps the text. */
export type ColumnKind = "any" | "number" | "date";

/** A table as `readTable` gives it; or records, whose keys are the columns in the order in which they first come. */
export type Rows =
  { columns: readonly string[]; rows: readonly (readonly Cell[])[]; kinds?: readonly ColumnKind[] } | readonly object[];

/** @internal */
export type PlainCell = string | number | boolean | Date;

/**
 * Its first row is the header, and each row has a cell for each column.
 * @internal
 */
export type PlainTable = PlainCell[][];

/** A spreadsheet keeps 15 digits of a number, so a longer id has to be text. */
const MOST_DIGITS = 15;
const LARGEST_EXACT = 10 ** MOST_DIGITS;

/** @internal */
export function textOf(cell: PlainCell): string {
  return cell instanceof Date ? cell.toISOString().replace("T00:00:00.000Z", "") : String(cell);
}

function plain(cell: unknown, place: () => string, depth = 0): PlainCell {
  if (cell === null || cell === undefined) return "";
  if (typeof cell === "string" || typeof cell === "boolean") return cell;
  if (typeof cell === "bigint") return String(cell);
  if (typeof cell === "number") {
    const isLongId = Number.isSafeInteger(cell) && Math.abs(cell) >= LARGEST_EXACT;
    return Number.isFinite(cell) && !isLongId ? cell : String(cell);
  }
  if (cell instanceof Date) {
    if (Number.isNaN(cell.getTime())) throw invalidArgument(`${place()} is an invalid date`);
    return cell;
  }
  if (Array.isArray(cell) && depth === 0) return cell.map((item) => textOf(plain(item, place, 1))).join("; ");
  try {
    if (typeof cell === "object") return JSON.stringify(cell instanceof Set || cell instanceof Map ? [...cell] : cell);
  } catch {
    // It is circular, or holds a bigint.
  }
  throw invalidArgument(`${place()} is not data that a table can hold`);
}

/** @internal Such as "2026-03-05", and not "2026-02-30". */
export function isDate(text: string): boolean {
  const date = new Date(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}

function ofKind(cell: unknown, kind: ColumnKind | undefined): unknown {
  if (typeof cell !== "string") return cell;
  if (kind === "number" && isPlainNumber(cell)) return Number(cell);
  return kind === "date" && isDate(cell) ? new Date(cell) : cell;
}

/** @internal Whether it has no leading zero, separator or digit that a spreadsheet's number would lose. */
export function isPlainNumber(text: string): boolean {
  return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) && text.replace(/\D/g, "").length <= MOST_DIGITS;
}

function fromRecords(records: readonly unknown[]): { columns: string[]; rows: unknown[][] } {
  const maps = records.map((record, index) => {
    if (typeof record === "object" && record !== null && !Array.isArray(record) && !(record instanceof Map)) {
      return new Map(Object.entries(record));
    }
    throw invalidArgument(`Row ${index + 1} must be a plain object. Give rows that are lists as { columns, rows }`);
  });
  const columns = [...new Set(maps.flatMap((map) => [...map.keys()]))];
  return { columns, rows: maps.map((map) => columns.map((column) => map.get(column))) };
}

/** @internal */
export function tableOf(given: Rows, kinds: readonly ColumnKind[] = []): PlainTable {
  const { columns, rows } = Array.isArray(given) ? fromRecords(given) : (Object(given) as Record<string, unknown>);
  if (!Array.isArray(columns) || !Array.isArray(rows)) {
    throw invalidArgument("A table must be a list of records, or { columns, rows }");
  }
  const body = rows.map((row, index) => {
    if (!Array.isArray(row) || row.length > columns.length) {
      throw invalidArgument(`Row ${index + 1} must be a list with no more cells than the ${columns.length} columns`);
    }
    return columns.map((column, at) => plain(ofKind(row[at], kinds[at]), () => `"${column}" in row ${index + 1}`));
  });
  return [columns.map(String), ...body];
}
