import type { Content } from "../content.js";
import { type Context, listed, quoted } from "../options.js";
import { sheetOfCells } from "../sheet.js";
import type { NamedSheet } from "../sheet-choice.js";
import { MarkdownWriter } from "./markdown.js";
import { type Omission, shownPage } from "./shown.js";
import type { PageTable } from "./tables.js";
import { parsePage } from "./tree.js";

function report(omitted: Map<Omission, string[]>, context: Context): void {
  for (const [kind, texts] of omitted) {
    const examples = listed(texts.filter(Boolean).map(quoted), 5);
    if (kind === "image") context.passOver("Images were not read.");
    else if (kind === "embedded") context.passOver("Frames and embedded media were not read.");
    else if (examples)
      context.passOver(`${kind === "hidden" ? "Hidden" : "Struck-out"} text was left out: ${examples}.`);
  }
}

function namedSheet(table: PageTable, index: number, hasOtherText: boolean, context: Context): NamedSheet {
  return {
    name: table.caption.replace(/\s+/g, " ") || `Table ${index + 1}`,
    read() {
      if (hasOtherText) context.passOver("Only the table was read, and not the text around it.");
      if (table.hasMergedCells) context.assume("A merged cell's text stands in its first row and column only.");
      return sheetOfCells(table.rows, context, table.hasHeader);
    },
  };
}

/** What a browser shows of a page, without its scripts and the files that it links to. */
export function pageContent(html: string, context: Context): Content<string> {
  const omitted = new Map<Omission, string[]>();
  const page = shownPage(parsePage(html, context), (kind, text) => {
    if (!omitted.has(kind)) omitted.set(kind, []);
    omitted.get(kind)?.push(text.trim());
  });
  report(omitted, context);
  const writer = new MarkdownWriter(context);
  const text = writer.textOf(page, false);
  const hasOtherText = /^[^|\n]/m.test(text);
  return {
    text: () => text,
    data(mustBeTable) {
      if (mustBeTable) throw context.failure("unsupported_file", "is a page with no table. Paste the data as text");
      return text;
    },
    sheets(mustBeTable) {
      if (context.options.format === "list") return [];
      const { tables, narrowTables } = writer;
      const found = tables.length === 0 && mustBeTable ? narrowTables.map((box) => writer.tableOf(box)) : tables;
      return found
        .filter((table) => table.rows.some((row) => row.cells.some(Boolean)))
        .map((table, i) => namedSheet(table, i, hasOtherText, context));
    },
  };
}
