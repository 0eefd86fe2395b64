import { ThoughtGraphError } from "../../error.js";
import { escapeXml, NOT_XML, officePackage, RELATIONSHIPS } from "./office-package.js";
import { type PlainCell, type PlainTable, textOf } from "./rows.js";

const NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const MOST = { rows: 1_048_576, columns: 16_384, characters: 32_767 };
const WIDTH = { least: 8, most: 60 };
/** In points. */
const HEIGHT = { line: 15, most: 405 };
const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Spreadsheets disagree on the days before this one. */
const FIRST_DAY = Date.UTC(1900, 2, 1);

/** In the order of their numbers. `quotePrefix` keeps a cell text also after someone has edited it. */
const STYLES = {
  plain: 'numFmtId="0" fontId="0"',
  header: 'numFmtId="0" fontId="1" applyFont="1" quotePrefix="1"',
  text: 'numFmtId="0" fontId="0" quotePrefix="1"',
  whole: 'numFmtId="1" fontId="0" applyNumberFormat="1"',
  date: 'numFmtId="164" fontId="0" applyNumberFormat="1"',
  time: 'numFmtId="165" fontId="0" applyNumberFormat="1"',
  flag: 'numFmtId="166" fontId="0" applyNumberFormat="1"',
};
const styleNumber = (style: keyof typeof STYLES): number => Object.keys(STYLES).indexOf(style);

function stylesXml(): string {
  const font = '<sz val="11"/><name val="Calibri"/>';
  const formats = Object.values(STYLES).map(
    (style) =>
      `<xf ${style} fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>`,
  );
  return (
    `<styleSheet ${NAMESPACE}><numFmts count="3"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>` +
    '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/>' +
    `<numFmt numFmtId="166" formatCode="${escapeXml('"TRUE";"TRUE";"FALSE"')}"/></numFmts>` +
    `<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>` +
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
    '<borders count="1"><border/></borders>' +
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
    `<cellXfs count="${formats.length}">${formats.join("")}</cellXfs>` +
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
  );
}

function tooLarge(what: string): ThoughtGraphError {
  return new ThoughtGraphError("limit_exceeded", `${what}, which is the most that Excel takes. Write CSV instead`);
}

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** A workbook spells what XML cannot hold as _x000D_, so text that looks so is escaped too. */
function escapeCell(text: string): string {
  const spell = (character: string) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return escapeXml(text.replace(/_(?=x[\da-f]{4}_)|\r/gi, spell).replace(NOT_XML, spell));
}

/** The sheet's texts, each once. */
class SharedStrings {
  readonly #numbers = new Map<string, number>();

  numberOf(text: string): number {
    if (!this.#numbers.has(text)) this.#numbers.set(text, this.#numbers.size);
    return this.#numbers.get(text) as number;
  }

  xml(): string {
    const items = [...this.#numbers.keys()].map((text) => `<si><t xml:space="preserve">${escapeCell(text)}</t></si>`);
    return `<sst ${NAMESPACE}>${items.join("")}</sst>`;
  }
}

function cellXml(cell: PlainCell, name: string, isHeader: boolean, strings: SharedStrings): string {
  const xml = (style: keyof typeof STYLES, type: string, value: number) =>
    `<c r="${name}" s="${styleNumber(style)}" t="${type}"><v>${value}</v></c>`;
  if (cell === "") return "";
  if (typeof cell === "boolean") return xml("flag", "b", Number(cell));
  // The general format would show a whole number of 12 digits with an exponent.
  if (typeof cell === "number") return xml(Number.isSafeInteger(cell) ? "whole" : "plain", "n", cell);
  if (cell instanceof Date && cell.getTime() >= FIRST_DAY && cell.getUTCFullYear() <= 9999) {
    const days = (cell.getTime() - DAY_ZERO) / DAY_MS;
    return xml(Number.isInteger(days) ? "date" : "time", "n", days);
  }
  const text = textOf(cell);
  if (text.length > MOST.characters) throw tooLarge(`The cell ${name} has more than 32,767 characters`);
  return xml(isHeader ? "header" : "text", "s", strings.numberOf(text));
}

/** In characters, with a margin. One past Latin, Greek and Cyrillic may be twice as wide. */
function widthOf(text: string): number {
  return text.replace(/[\u1100-\uffff]/g, "--").length + 3;
}

/** Not every program makes a row tall enough for its wrapped text, and then the rest is hidden. */
function heightAttribute(row: PlainCell[]): string {
  const linesIn = (text: string) =>
    text.split("\n").reduce((sum, line) => sum + Math.ceil(widthOf(line) / WIDTH.most), 0);
  const lines = row.reduce<number>(
    (most, cell) => (typeof cell === "string" ? Math.max(most, linesIn(cell)) : most),
    1,
  );
  return lines > 1 ? ` ht="${Math.min(lines * HEIGHT.line, HEIGHT.most)}" customHeight="1"` : "";
}

function columnsXml(table: PlainTable): string {
  const columns = table[0].map((_, index) => {
    const width = table.reduce((widest, row) => Math.max(widest, widthOf(textOf(row[index]))), WIDTH.least);
    return `<col min="${index + 1}" max="${index + 1}" width="${Math.min(width, WIDTH.most)}" customWidth="1"/>`;
  });
  return columns.length > 0 ? `<cols>${columns.join("")}</cols>` : "";
}

/** @internal */
export function xlsxBytes(table: PlainTable): Uint8Array {
  if (table.length > MOST.rows) throw tooLarge("The table has more than 1,048,576 rows");
  if (table[0].length > MOST.columns) throw tooLarge("The table has more than 16,384 columns");
  const strings = new SharedStrings();
  const names = table[0].map((_, index) => columnName(index));
  const rows = table.map((row, index) => {
    const cells = row.map((cell, column) => cellXml(cell, `${names[column]}${index + 1}`, index === 0, strings));
    return `<row r="${index + 1}"${heightAttribute(row)}>${cells.join("")}</row>`;
  });
  const sheet =
    `<worksheet ${NAMESPACE}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `${columnsXml(table)}<sheetData>${rows.join("")}</sheetData><pageSetup fitToHeight="0"/></worksheet>`;
  const workbook =
    `<workbook ${NAMESPACE} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews>` +
    '<sheets><sheet name="Table" sheetId="1" r:id="part0"/></sheets></workbook>';
  return officePackage(
    "xl",
    { name: "workbook.xml", type: "spreadsheetml.sheet.main", relationship: "officeDocument", xml: workbook },
    [
      { name: "worksheets/sheet1.xml", type: "spreadsheetml.worksheet", relationship: "worksheet", xml: sheet },
      { name: "styles.xml", type: "spreadsheetml.styles", relationship: "styles", xml: stylesXml() },
      {
        name: "sharedStrings.xml",
        type: "spreadsheetml.sharedStrings",
        relationship: "sharedStrings",
        xml: strings.xml(),
      },
    ],
  );
}
