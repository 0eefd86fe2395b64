// Builds small .xlsx files.
import { strToU8, zipSync } from "fflate";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relationships = (targets) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, target], i) => `<Relationship Id="r${i}" Type="${RELATED}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/** A string is text, unless it is a cell's XML. */
function cellXml(cell) {
  if (typeof cell === "number") return `<c><v>${cell}</v></c>`;
  return cell.startsWith("<c") ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
}

/** A row is a list of cells, or its XML. */
export const rowXml = (row) => (Array.isArray(row) ? `<row>${row.map(cellXml).join("")}</row>` : row);

export const sheetData = (...rows) => `<sheetData>${rows.map(rowXml).join("")}</sheetData>`;

/** `sheets` maps names to XML. Style i + 1 has `formats[i]`, which is a pattern or a built-in format's id. */
export function workbook(sheets, { formats = [], strings = [], hidden = [], from1904 = false, table } = {}) {
  const names = Object.keys(sheets);
  const idOf = (format, i) => (typeof format === "number" ? format : 164 + i);
  const parts = {
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, i) => ["worksheet", `s${i}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "strings.xml"],
    ]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATED}"><workbookPr date1904="${from1904}"/><sheets>${names
      .map((name, i) => `<sheet name="${name}" r:id="r${i}" state="${hidden.includes(name) ? "hidden" : "visible"}"/>`)
      .join("")}</sheets></workbook>`,
    "xl/styles.xml": `<styleSheet ${MAIN}><numFmts>${formats
      .map((format, i) => `<numFmt numFmtId="${164 + i}" formatCode='${format}'/>`)
      .join(
        "",
      )}</numFmts><cellXfs><xf/>${formats.map((format, i) => `<xf numFmtId="${idOf(format, i)}"/>`).join("")}</cellXfs></styleSheet>`,
    "xl/_rels/s0.xml.rels": relationships(table ? [["table", "table.xml"]] : []),
    "xl/table.xml": `<table ${MAIN} ref="${table}"/>`,
    "xl/strings.xml": `<sst ${MAIN}>${strings.map((item) => `<si>${item}</si>`).join("")}</sst>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/s${i}.xml`, `<worksheet ${MAIN}>${sheets[name]}</worksheet>`])),
  };
  return new File(
    [zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])))],
    "book.xlsx",
  );
}
