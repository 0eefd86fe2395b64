import type { Archive } from "../archive.js";
import { child, childrenNamed, eachElement, relatedEntry, relationshipsOf, type XmlElement } from "../xml.js";
import { builtInPattern, NumberFormat } from "./number-format.js";
import { isOn, isStruck, type RichText, stringOf, unescaped } from "./strings.js";

export interface SheetEntry {
  name: string;
  entry: string;
  isHidden: boolean;
}

export interface CellStyle {
  format: NumberFormat;
  isStruck: boolean;
}

/** What the sheets of a workbook share. */
export interface Workbook {
  archive: Archive;
  sheets: SheetEntry[];
  strings: (string | RichText)[];
  /** Never empty. */
  styles: CellStyle[];
}

function stylesOf(archive: Archive, entry: string | undefined, isFrom1904: boolean): CellStyle[] {
  const parts = new Map<string, XmlElement>();
  // Conditional formats have fonts and number formats too, but outside these lists.
  if (entry) eachElement(archive, entry, ["x:numFmts", "x:fonts", "x:cellXfs"], (part) => parts.set(part.name, part));
  const patterns = new Map(
    childrenNamed(parts.get("x:numFmts"), "x:numFmt").map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  const fonts = parts.get("x:fonts")?.children ?? [];
  const formats = new Map<string, NumberFormat>();
  const styleOf = ({ numFmtId = "0", fontId = "0" }: XmlElement["attributes"]): CellStyle => {
    const format =
      formats.get(numFmtId) ??
      new NumberFormat(unescaped(patterns.get(numFmtId) ?? builtInPattern(Number(numFmtId))), isFrom1904);
    formats.set(numFmtId, format);
    return { format, isStruck: isStruck(fonts[Number(fontId)]) };
  };
  const styles = (parts.get("x:cellXfs")?.children ?? []).map((style) =>
    styleOf((child(child(style, "mc:Fallback"), "x:xf") ?? style).attributes),
  );
  return styles.length > 0 ? styles : [styleOf({})];
}

export function openWorkbook(archive: Archive): Workbook {
  const main = relatedEntry(archive, relationshipsOf(archive, ""), "officeDocument") ?? "xl/workbook.xml";
  const related = relationshipsOf(archive, main);
  const sheets: SheetEntry[] = [];
  let isFrom1904 = false;
  eachElement(archive, main, ["x:sheet", "x:workbookPr"], ({ name, attributes }) => {
    if (name === "x:workbookPr") {
      isFrom1904 = isOn(attributes.date1904);
      return;
    }
    const part = related.get(attributes["r:id"] ?? "");
    const isHidden = /hidden/i.test(attributes.state ?? "");
    // A module of macros is listed as a hidden sheet with no part.
    if (!part && !isHidden) throw archive.damaged(new Error(`The sheet ${attributes.name} is missing`));
    if (part) sheets.push({ name: unescaped(attributes.name ?? "").normalize("NFC"), entry: part.target, isHidden });
  });
  const strings: Workbook["strings"] = [];
  const shared = relatedEntry(archive, related, "sharedStrings");
  if (shared) eachElement(archive, shared, ["x:si"], (item) => strings.push(stringOf(item)));
  return { archive, sheets, strings, styles: stylesOf(archive, relatedEntry(archive, related, "styles"), isFrom1904) };
}
