export { readDocument } from "./document.js";
export { readItems } from "./items.js";
export { readNumbers } from "./numbers.js";
export type { ListOptions, NumberOptions, ReadOptions, TableOptions } from "./options.js";
export type { Source } from "./source.js";
export { readTable, type Table } from "./table.js";
