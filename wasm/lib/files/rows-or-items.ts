import { tableOrList } from "./items.js";
import { Context, type ListOptions } from "./options.js";
import type { Source } from "./source.js";
import { distinctNames, recordOf } from "./table.js";

export interface RowsOrItems {
  /** A table of one column that has no name gives strings, as a list does. */
  items: string[] | Record<string, string>[];
  /** In the file's order, which an object does not keep for keys such as "2024". None for strings. */
  columns: string[];
  /** What the source was read as. */
  format: "list" | "table";
  /** Whether the first row was taken for the header. Absent where there is no such choice. */
  header?: boolean;
}

/** The `items` of a task that takes either: a table's rows with all their columns, or a list's entries. */
export async function readRowsOrItems(source: Source, options: Omit<ListOptions, "column"> = {}): Promise<RowsOrItems> {
  const context = new Context(source, options);
  const read = await tableOrList(source, context);
  if (Array.isArray(read)) return { items: read, columns: [], format: "list" };
  const { rows, header } = read;
  const columns = distinctNames(read.columns, context);
  const table = { format: "table" as const, ...(header !== undefined && { header }) };
  if (!header && columns.length === 1 && columns[0] === "Column 1")
    return { items: rows.map(({ cells }) => cells[0]), columns: [], ...table };
  return { items: rows.map(({ cells }) => recordOf(columns, cells)), columns, ...table };
}
