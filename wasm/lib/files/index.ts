export { readDocument } from "./document.js";
export { readItems } from "./items.js";
export { readNumberList } from "./numbers.js";
export type { ListOptions, NumberListOptions, ReadOptions, TableOptions } from "./options.js";
export type { Source } from "./source.js";
export { readTable, type Table } from "./table.js";
export { type Cell, type Rows, writeCsv, writeDocx, writeXlsx } from "./write/index.js";
