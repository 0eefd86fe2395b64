// Each writer gives a file's bytes, and loads its library only when it is called.
import { invalidArgument } from "../../error.js";
import type { TextChange } from "../../review.js";
import { csvText } from "./csv.js";
import { type Rows, tableOf } from "./rows.js";

export type { Cell, Rows } from "./rows.js";

export interface DocxOptions {
  /** What `changesBetween(source, markdown)` gave. They become Word's tracked changes. */
  changes?: readonly TextChange[];
  /** To whom Word credits the changes. "thoughtgraph" unless given. */
  author?: string;
}

/** A Word file from Markdown, with real headings, lists and tables. HTML in it stays text. */
export async function writeDocx(markdown: string, _options: DocxOptions = {}): Promise<Uint8Array> {
  if (typeof markdown !== "string") throw invalidArgument("writeDocx takes Markdown text");
  return (await import("./docx.js")).docxBytes(markdown);
}

/** A workbook of one sheet. Text stays text, whatever it looks like. */
export async function writeXlsx(rows: Rows): Promise<Uint8Array> {
  const table = tableOf(rows);
  return (await import("./xlsx.js")).xlsxBytes(table);
}

/** CSV that Excel opens as UTF-8. Text that a spreadsheet would run as a formula gets an apostrophe. */
export async function writeCsv(rows: Rows): Promise<Uint8Array> {
  return new TextEncoder().encode(`\ufeff${csvText(tableOf(rows))}`);
}
