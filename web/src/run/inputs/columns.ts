import type { Item } from "thoughtgraph";

const SAMPLE_ROWS = 200;
const ID_NAME = /(^|[\s_.-])(id|uuid|guid)$|^(#|no\.?|nr\.?|index|row)$/i;

/** A link's rows may hold any value. A string among them has no columns, and shows in each. */
export function cellText(item: Item, column: string): string {
  const isRow = typeof item === "object" && item;
  const cell = isRow ? (Object.hasOwn(item, column) ? item[column] : "") : item;
  return typeof cell === "string" ? cell : cell === null ? "" : (JSON.stringify(cell) ?? "");
}

/** Those of `order` first. */
export function columnsOf(items: Item[], order: string[] = []): string[] {
  const found = new Set<string>();
  for (const item of items) if (typeof item === "object" && item) for (const key of Object.keys(item)) found.add(key);
  return [...new Set([...order.filter((name) => found.has(name)), ...found])];
}

/** The names, if an object would hold them in another order: JavaScript puts keys such as "2024" first. */
export function orderToKeep(names: string[]): string[] | undefined {
  const asKeys = Object.keys(Object.fromEntries(names.map((name) => [name, 0])));
  return asKeys.every((key, index) => key === names[index]) ? undefined : names;
}

/** All but the empty ones and the ids, which tell a model nothing. */
export function usefulColumns(items: Item[], columns: string[]): string[] {
  const sample = items.slice(0, SAMPLE_ROWS);
  const countsRows = (column: string) =>
    sample.length > 2 && [0, 1].some((first) => sample.every((row, at) => cellText(row, column) === `${first + at}`));
  const useful = columns.filter(
    (column) => !ID_NAME.test(column) && !countsRows(column) && items.some((row) => cellText(row, column)),
  );
  return useful.length > 0 ? useful : columns;
}
