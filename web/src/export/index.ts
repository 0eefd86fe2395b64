export { type Cell, toCsv } from "./csv";
export { download } from "./download";
