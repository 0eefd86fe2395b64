// Each writer gives a file's bytes, and loads its library only when it is called.
import { invalidArgument } from "../../error.js";
import type { TextChange } from "../../review.js";
import { type Rows, tableOf } from "./rows.js";

export type { Cell, ColumnKind, Rows } from "./rows.js";

export interface DocxOptions {
  /** What `changesBetween(source, markdown)` gave. They become Word's tracked changes. */
  changes?: readonly TextChange[];
  /** To whom Word credits the changes. "thoughtgraph" unless given. */
  author?: string;
}

function checkChanges(changes: readonly TextChange[], markdown: string): void {
  const isChange = (each: TextChange) =>
    ["same", "removed", "added"].includes(each?.kind) && typeof each.text === "string";
  if (!Array.isArray(changes) || ![...changes].every(isChange))
    throw invalidArgument('options.changes must be a list of { kind: "same" | "removed" | "added", text }');
  const after = changes.map(({ kind, text }) => (kind === "removed" ? "" : text)).join("");
  // Half a surrogate pair does not survive changesBetween.
  if (after !== markdown && after !== markdown.replace(/\p{Cs}/gu, "\ufffd"))
    throw invalidArgument("options.changes must lead to the Markdown: pass changesBetween(source, markdown)");
}

/** A Word file from Markdown, with real headings, lists and tables. HTML in it stays text. */
export async function writeDocx(markdown: string, options: DocxOptions = {}): Promise<Uint8Array> {
  if (typeof markdown !== "string") throw invalidArgument("writeDocx takes Markdown text");
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw invalidArgument("options must be an object, such as { changes }");
  const { changes, author = "thoughtgraph" } = options;
  if (typeof author !== "string") throw invalidArgument("options.author must be a string");
  if (changes !== undefined) checkChanges(changes, markdown);
  return (await import("./docx.js")).docxBytes(markdown, changes, author);
}

/** A workbook of one sheet. Text stays text, whatever it looks like, unless its column has one of the `kinds`. */
export async function writeXlsx(rows: Rows): Promise<Uint8Array> {
  const table = tableOf(rows, Object(rows).kinds ?? []);
  return (await import("./xlsx.js")).xlsxBytes(table);
}

/** CSV that Excel opens as UTF-8. Text that a spreadsheet would run as a formula gets an apostrophe. */
export async function writeCsv(rows: Rows): Promise<Uint8Array> {
  const table = tableOf(rows);
  return new TextEncoder().encode(`\ufeff${(await import("./csv.js")).csvText(table)}`);
}
