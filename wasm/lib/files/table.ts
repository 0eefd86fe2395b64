import { dataOf } from "./document.js";
import { gridOf } from "./grid.js";
import { jsonSheet } from "./json.js";
import { Context, type TableOptions } from "./options.js";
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

/** A table in CSV, TSV, JSON or Markdown. */
export async function readTable(source: Source, options: TableOptions = {}): Promise<Table> {
  const context = new Context(source, options);
  const text = await dataOf(source, context);
  const { columns, rows } = jsonSheet(text, context) ?? ((await delimitedSheet(text, context, true)) as Sheet);
  return { columns, rows: rows.map((row) => row.cells) };
}
