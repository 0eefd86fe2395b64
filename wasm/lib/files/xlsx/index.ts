import type { Archive } from "../archive.js";
import type { Content } from "../content.js";
import { markdownTable } from "../markdown-table.js";
import { type Context, listed, quoted } from "../options.js";
import { type Row, type Sheet, sheetOfCells } from "../sheet.js";
import { chooseSheet, noteHiddenSheets } from "../sheet-choice.js";
import { eachElement, relationshipsOf } from "../xml.js";
import { rowOf } from "./address.js";
import { applyMerges, denseRows, withoutStrays } from "./arrange.js";
import { Remarks } from "./remarks.js";
import { openWorkbook, type SheetEntry, type Workbook } from "./workbook.js";
import { holdsData, readWorksheet } from "./worksheet.js";

function noteExtras({ archive }: Workbook, { name, entry }: SheetEntry, context: Context): void {
  const types = new Set(Array.from(relationshipsOf(archive, entry).values(), ({ type }) => type));
  if (types.has("comments")) context.passOver(`Comments were not read (sheet "${name}").`);
  if (types.has("drawing")) context.passOver(`Charts, images and text boxes were not read (sheet "${name}").`);
}

function rowsOf(book: Workbook, sheet: SheetEntry, purpose: "table" | "text", context: Context): Row[] {
  const remarks = new Remarks();
  const { rows, merges } = readWorksheet(book, sheet, remarks);
  applyMerges(rows, merges, remarks);
  const dense = denseRows(purpose === "table" ? withoutStrays(rows, remarks) : rows, context);
  remarks.report(sheet.name, context);
  noteExtras(book, sheet, context);
  return dense;
}

/** The row of the header, where one range was formatted as a table. */
function markedHeader({ archive }: Workbook, { name, entry }: SheetEntry, context: Context): number | undefined {
  const tables = [...relationshipsOf(archive, entry).values()].filter(
    ({ type, target }) => type === "table" && archive.has(target),
  );
  if (tables.length > 1) context.assume(`The ${tables.length} tables of the sheet "${name}" were read as one.`);
  let row: number | undefined;
  if (tables.length === 1) {
    eachElement(archive, tables[0].target, ["x:table"], ({ attributes: { ref = "", headerRowCount } }) => {
      if (headerRowCount !== "0") row = rowOf(ref.split(":")[0]);
    });
  }
  return row;
}

/** Lone cells at the top are titles, and would otherwise become the table's header. */
function markdownOf(rows: Row[]): string {
  const first = rows.findIndex(({ cells }) => cells.filter(Boolean).length > 1);
  if (first < 0) return rows.map(({ cells }) => cells.join("")).join("\n");
  const titles = rows.slice(0, first).map(({ cells }) => cells.join(""));
  return [...titles, markdownTable(rows.slice(first).map(({ cells }) => cells))].join("\n\n");
}

/** Every cell, row by row, in one column. */
function listOf(rows: Row[]): Sheet {
  const entries = rows.flatMap(({ number, cells, amounts }) =>
    cells.flatMap((cell, i) => (cell ? [{ number, cells: [cell], amounts: amounts?.slice(i, i + 1) }] : [])),
  );
  return { columns: ["Column 1"], rows: entries, delimiter: "" };
}

export function workbookContent(archive: Archive, context: Context): Content {
  const book = openWorkbook(archive);
  const withData = book.sheets.filter((sheet) => holdsData(book, sheet));
  if (withData.length === 0) throw context.failure("empty_file", "has only empty cells");

  function text(): string {
    const isChosen = context.options.sheet !== undefined;
    const sheets = isChosen ? [chooseSheet(withData, context)] : withData.filter((sheet) => !sheet.isHidden);
    if (!isChosen) {
      noteHiddenSheets(withData, context);
      const others = book.sheets.filter((sheet) => !withData.includes(sheet)).map(({ name }) => quoted(name));
      if (others.length > 0) context.passOver(`These sheets have nothing in their cells: ${listed(others)}.`);
    }
    const heading = ({ name }: SheetEntry): string => (sheets.length > 1 ? `# ${name}\n\n` : "");
    return sheets.map((sheet) => heading(sheet) + markdownOf(rowsOf(book, sheet, "text", context))).join("\n\n");
  }

  function table(sheet: SheetEntry): Sheet {
    if (context.options.format === "list") return listOf(rowsOf(book, sheet, "text", context));
    const rows = rowsOf(book, sheet, "table", context);
    const header = context.options.everyRow ? undefined : markedHeader(book, sheet, context);
    const start = rows.findIndex((row) => row.number === header);
    if (start > 0) context.passOver(`The rows above row ${header}, where the sheet's table starts, were not read.`);
    return sheetOfCells(rows.slice(Math.max(0, start)), context, start >= 0);
  }

  return { text, sheets: () => withData.map((sheet) => ({ ...sheet, read: () => table(sheet) })) };
}
