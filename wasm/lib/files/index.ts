export { readDocument, readNamedDocument } from "./document.js";
export { readItems } from "./items.js";
export { readNumberList } from "./numbers.js";
export type { ListOptions, NumberListOptions, ReadOptions, TableOptions } from "./options.js";
export { type Document, type NamedDocument, placeIn } from "./places.js";
export type { Source } from "./source.js";
export { readRows, readSheetNames, readTable, type Table } from "./table.js";
export { type Cell, type Rows, writeCsv, writeDocx, writeXlsx } from "./write/index.js";
