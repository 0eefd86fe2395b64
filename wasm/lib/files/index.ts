export type { Document, NamedDocument } from "../documents.js";
export { readDocument, readNamedDocument } from "./document.js";
export { readItems } from "./items.js";
export type { ListOptions, NumberListOptions, ReadOptions, TableOptions } from "./options.js";
export { placeIn } from "./places.js";
export { readNumberList } from "./read-numbers.js";
export { type RowsOrItems, readRowsOrItems } from "./rows-or-items.js";
export type { Source } from "./source.js";
export { readRows, readSheetNames, readTable, type Table } from "./table.js";
export * from "./write/answer/index.js";
export {
  type Cell,
  type ColumnKind,
  type DocxOptions,
  type Rows,
  writeCsv,
  writeDocx,
  writeXlsx,
} from "./write/index.js";
