import { withDigitsQuoted } from "./json-digits.js";
import { type Context, listed, quoted } from "./options.js";
import { requireFewCells, type Sheet, sheetOf } from "./sheet.js";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function cellOf(value: unknown, context: Context): string {
  // The caller's decimal mark is that of numbers in strings.
  if (typeof value === "number") return String(value).replace(".", context.options.decimal ?? ".");
  if (typeof value === "string") return value.normalize("NFC").trim();
  return value === null || value === undefined ? "" : JSON.stringify(value);
}

/** JSON, or one JSON value to a line. Undefined for text that is not meant as either. */
function parse(text: string, isNamed: boolean, context: Context): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
    } catch {
      if (!isNamed && !/^\s*(\[\s*[{"']|\{\s*["'])/.test(text)) return undefined;
      throw context.failure(
        "damaged_file",
        `is not valid JSON: ${(error as Error).message}. Correct it, or paste one value to a line`,
        error,
      );
    }
  }
}

function named(context: Context, columns: string[], rows: unknown[][]): Sheet {
  return {
    columns,
    rows: rows.map((cells, i) => ({ number: i + 1, cells: columns.map((_, at) => cellOf(cells[at], context)) })),
    delimiter: "",
  };
}

function fromValue(value: unknown, context: Context): Sheet {
  if (isRecord(value)) {
    const keys = Object.keys(value);
    const lists = keys.filter((key) => Array.isArray(value[key]));
    if (lists.length === 0) return fromValue([value], context);
    const others = keys.filter((key) => !lists.includes(key));
    if (others.length > 0) context.passOver(`These keys hold no list: ${listed(others.map(quoted))}.`);
    const columns = lists.map((key) => value[key] as unknown[]);
    if (lists.length === 1 && columns[0].some((entry) => typeof entry === "object" && entry))
      return fromValue(columns[0], context);
    const length = columns.reduce((most, column) => Math.max(most, column.length), 0);
    requireFewCells(length * lists.length, context);
    return named(
      context,
      lists,
      Array.from({ length }, (_, i) => columns.map((column) => column[i])),
    );
  }
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  if (entries.length > 0 && entries.every(Array.isArray))
    return sheetOf({ rows: entries.map((row) => row.map((cell) => cellOf(cell, context))), delimiter: "" }, context);
  if (!entries.some(isRecord))
    return named(
      context,
      ["Column 1"],
      entries.map((entry) => [entry]),
    );
  if (!entries.every(isRecord))
    throw context.failure("damaged_file", "mixes objects with other values in one list. Use one kind");
  const keys = [...new Set(entries.flatMap(Object.keys))];
  requireFewCells(entries.length * keys.length, context);
  return named(
    context,
    keys,
    entries.map((entry) => keys.map((key) => (Object.hasOwn(entry, key) ? entry[key] : ""))),
  );
}

/** Undefined for text that is not JSON. `isNamed` is for a file whose name says that it is. */
export function sheetOfJson(text: string, isNamed: boolean, context: Context): Sheet | undefined {
  const { text: exact, kept } = withDigitsQuoted(text);
  // "[1,050, 2,075]" is a list with thousands separators.
  if (!isNamed && /\d,0\d\d(?!\d)/.test(text) && !text.includes('"')) return undefined;
  const value = parse(exact, isNamed, context);
  if (value === undefined) return undefined;
  if (kept.length > 0)
    context.assume(`These numbers were read as text, to keep their digits: ${listed(kept.map(quoted), 5)}.`);
  return fromValue(value, context);
}
