// Builds small .docx files, for tests and benchmarks.
import { strToU8, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";
const NAMESPACES = Object.entries({
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  r: `${SCHEMAS}/officeDocument/2006/relationships`,
  m: `${SCHEMAS}/officeDocument/2006/math`,
  a: `${SCHEMAS}/drawingml/2006/main`,
  mc: `${SCHEMAS}/markup-compatibility/2006`,
  w14: "http://schemas.microsoft.com/office/word/2010/wordml",
}).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`);

const part = (name, content) => `<w:${name} ${NAMESPACES.join(" ")}>${content}</w:${name}>`;
const relationships = (list) => `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list}</Relationships>`;
const relationship = (type, target, more = "") =>
  `<Relationship Id="${type}" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}" ${more}/>`;

/** The files of a document. `parts` has the content of its `styles`, `numbering`, `footnotes` and so on. */
export function docxEntries(body, parts = {}) {
  const related = Object.keys(parts).map((name) => relationship(name, `${name}.xml`));
  const link = relationship("hyperlink", "https://example.org/a (b)", 'TargetMode="External"');
  return {
    "_rels/.rels": relationships(relationship("officeDocument", "word/document.xml")),
    "word/_rels/document.xml.rels": relationships(related.join("") + link),
    "word/document.xml": part("document", `<w:body>${body}</w:body>`),
    ...Object.fromEntries(Object.entries(parts).map(([name, content]) => [`word/${name}.xml`, part(name, content)])),
  };
}

export function zip(entries, options) {
  const bytesOf = (content) => (typeof content === "string" ? strToU8(content) : content);
  return zipSync(
    Object.fromEntries(Object.entries(entries).map(([name, content]) => [name, bytesOf(content)])),
    options,
  );
}

export const docx = (body, parts) => zip(docxEntries(body, parts));

export const w = (name, ...content) => `<w:${name}>${content.join("")}</w:${name}>`;
export const set = (name, value = 1) => `<w:${name} w:val="${value}"/>`;
export const run = (text, look = "") =>
  w("r", w("rPr", look), w("t", text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")));
/** `content` is a text, or a list of runs. */
export const p = (content, properties = "") =>
  w("p", w("pPr", properties), Array.isArray(content) ? content.join("") : run(content));
export const cell = (text, properties = "") => w("tc", w("tcPr", properties), p(text));

/** A table of eight columns, formatted as heavily as Word does it. */
export function longTable(rows) {
  const look = `<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>${set("color", "000000")}${set("sz", 20)}`;
  const width = '<w:tcW w:w="1200" w:type="dxa"/>';
  const cellOf = (text) => w("tc", w("tcPr", width), p([run(text, look)], set("jc", "right")));
  const row = (i) => [i, `Part number ${i % 997}`, i % 89, "Bolts", "Leeds", "each", "in stock", (i * 7) % 1000];
  const lines = Array.from({ length: rows }, (_, i) =>
    w(
      "tr",
      ...row(i + 1)
        .map(String)
        .map(cellOf),
    ),
  );
  return docx(w("tbl", lines.join("")));
}
