import { contentOf } from "./content.js";
import { dataOf, jsonSheet } from "./data.js";
import { gridOf } from "./grid.js";
import { Context, listed, quoted, type ReadOptions, type TableOptions } from "./options.js";
import { type Sheet, sheetOf } from "./sheet.js";
import type { Source } from "./source.js";

export interface Table {
  /** "Column 1" and so on where the file names none. */
  columns: string[];
  /** Each has a cell for each column. */
  rows: string[][];
}

/** Whether the caller or the file's name says that the text is a table. */
export function isSaidToBeTable(context: Context): boolean {
  const { format, column, header } = context.options;
  return format ? format === "table" : column !== undefined || header === true || context.hasExtension("csv", "tsv");
}

/** Unless it must be a table, undefined for text that reads better as a list. */
export async function delimitedSheet(text: string, context: Context, mustBeTable: boolean): Promise<Sheet | undefined> {
  const grid = await gridOf(text, context, mustBeTable);
  return grid?.isCertain ? sheetOf(grid, context) : undefined;
}

/** A table in CSV, TSV, JSON, Markdown, .xlsx or HTML. */
export async function readTable(source: Source, options: TableOptions = {}): Promise<Table> {
  const context = new Context(source, options);
  const data = await dataOf(source, true, context);
  const { columns, rows } =
    typeof data === "string"
      ? ((await jsonSheet(data, context)) ?? ((await delimitedSheet(data, context, true)) as Sheet))
      : data;
  return { columns, rows: rows.map((row) => row.cells) };
}

/** A name that is taken gets a number: "price", "price (2)". */
export function distinctNames(columns: string[], context: Context): string[] {
  const names = columns.map((name, i) => name || `Column ${i + 1}`);
  const taken = new Set(names);
  const counts = new Map<string, number>();
  const renamed: string[] = [];
  const keys = names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name} (${count})`)) count++;
    counts.set(name, count);
    if (count > 1) renamed.push(`${name} (${count})`);
    return count > 1 ? `${name} (${count})` : name;
  });
  if (renamed.length > 0) context.assume(`Columns whose names repeat were numbered: ${listed(renamed.map(quoted))}.`);
  return keys;
}

export function recordOf(keys: string[], cells: string[]): Record<string, string> {
  // Unlike assignment, this keeps a column named "__proto__".
  return Object.fromEntries(keys.map((key, i) => [key, cells[i]]));
}

/** The rows of a table, each with a key for every column. */
export async function readRows(source: Source, options: TableOptions = {}): Promise<Record<string, string>[]> {
  const { columns, rows } = await readTable(source, options);
  const keys = distinctNames(columns, new Context(source, options));
  return rows.map((cells) => recordOf(keys, cells));
}

/** What the option `sheet` can choose from: a workbook's visible sheets that hold data, or a page's tables. */
export async function readSheetNames(source: Source, options: ReadOptions = {}): Promise<string[]> {
  const sheets = (await contentOf(source, new Context(source, options))).sheets?.(true) ?? [];
  return sheets.filter((sheet) => !sheet.isHidden).map((sheet) => sheet.name);
}
