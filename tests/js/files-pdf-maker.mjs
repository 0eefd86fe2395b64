// Writes small PDFs for tests. /F is Courier, whose characters are 0.6 of its size wide.
import { deflateSync } from "node:zlib";

const COURIER = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>";

export const stream = (text, entries = "") => `<</Length ${text.length}${entries}>>\nstream\n${text}\nendstream`;

export const packed = (text) =>
  stream(deflateSync(Buffer.from(text, "latin1")).toString("latin1"), "/Filter/FlateDecode");

/** Draws `text` with its baseline `y` points below the top of a page of 600 by 800. */
export const at = (x, y, text, size = 10) =>
  `BT /F ${size} Tf ${x} ${800 - y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;

export const lines = (x, y, texts, size = 10) => texts.map((text, i) => at(x, y + i * size * 1.2, text, size));

/** Draws with /X, the test's own font. */
export const codesAt = (x, y, hex) => `BT /X 10 Tf ${x} ${800 - y} Td <${hex}> Tj ET\n`;

export const utf16 = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");

/** A font that is not embedded, and names one of Adobe's character maps. */
export const cidFont = (encoding, ordering, entries = "") =>
  `<</Type/Font/Subtype/Type0/BaseFont/Any/Encoding/${encoding}${entries}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
  /BaseFont/Any/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>
  /FontDescriptor<</Type/FontDescriptor/FontName/Any/Flags 6/FontBBox[0 0 1000 1000]>>>>]>>`;

/** Options for a font whose codes are UTF-16, and whose characters are as wide as its size. */
export const unicodeFont = (...texts) => {
  const pairs = [...new Set(texts.join(""))].map((character) => `<${utf16(character)}> <${utf16(character)}>`);
  const map = `1 begincodespacerange <0000> <ffff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join("\n")} endbfchar`;
  return { font: cidFont("Identity-H", "Identity", "/ToUnicode 4 0 R"), object: stream(map) };
};

/**
 * Each page is its drawing operators, in any nesting of arrays. `object` becomes object 4.
 * `page`, `resources` and `catalog` are more entries for those dictionaries.
 */
export function pdf(pages, options = {}) {
  const { font = COURIER, object = "null", page = "", resources = "", catalog = "", wrap = stream } = options;
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${5 + 2 * i} 0 R`).join(" ")}]>>`,
    `<</Font<</F ${COURIER}/X ${font}>>${resources}>>`,
    object,
    ...pages.flatMap((content, i) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources 3 0 R/Contents ${6 + 2 * i} 0 R${page}>>`,
      wrap([content].flat(9).join("")),
    ]),
  ];
  let file = "%PDF-1.7\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${body}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}
