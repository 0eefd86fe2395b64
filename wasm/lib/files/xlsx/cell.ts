import { child, type XmlElement } from "../xml.js";
import { mayHaveLostDigits, type NumberFormat } from "./number-format.js";
import type { Remark } from "./remarks.js";
import { isOn, stringOf, unescaped } from "./strings.js";
import type { Workbook } from "./workbook.js";

export interface Shown {
  text: string;
  /** The number behind the text, or NaN. */
  amount: number;
}

const DAYS_TO_1970 = 25_569;

function isoDate(written: string, format: NumberFormat): string {
  const dated = /^\d\d:/.test(written) ? `1899-12-30T${written}` : written;
  const days = Date.parse(dated.replace(/(T[\d:.]+)Z?$/, "$1Z")) / 86_400_000 + DAYS_TO_1970;
  return (Number.isNaN(days) ? undefined : format.showDate(days)) ?? written;
}

function stringIn(cell: XmlElement, written: string, book: Workbook, remark: (kind: Remark) => void): string {
  const inline = child(cell, "x:is");
  const string =
    cell.attributes.t === "s" ? book.strings[Number(written)] : inline ? stringOf(inline) : unescaped(written);
  if (string === undefined) throw book.archive.damaged(new Error(`The shared string ${written} is missing`));
  if (typeof string === "string") return string;
  remark(string.text.trim() ? "struckRun" : "struckCell");
  return string.text.trim() ? string.text : string.struck;
}

export function hasValue(cell: XmlElement): boolean {
  return cell.children.some(({ name, text }) => name === "x:is" || name === "x:f" || (name === "x:v" && text !== ""));
}

/** A cell as a spreadsheet shows it in a column that is wide enough. */
export function shownCell(cell: XmlElement, book: Workbook, remark: (kind: Remark) => void): Shown {
  const { t: type = "n", s: style = "0" } = cell.attributes;
  const { format, isStruck } = book.styles[Number(style)] ?? book.styles[0];
  const saved = child(cell, "x:v");
  const written = saved?.text.trim() ?? "";
  const asText = (text: string): Shown => ({ text, amount: Number.NaN });
  if (written === "" && !child(cell, "x:is")) {
    if (child(cell, "x:f") && !(saved && type === "str")) remark("noResult");
    return asText("");
  }
  if (isStruck) remark("struckCell");
  if (type === "b") return asText(isOn(written) ? "TRUE" : "FALSE");
  if (type === "e") return asText(written);
  if (type === "d") return asText(isoDate(written, format));
  const value = type === "n" && written !== "" ? Number(written) : Number.NaN;
  if (!Number.isFinite(value)) {
    const string = stringIn(cell, written, book, remark).trim();
    const text = string && format.showText(string).trim();
    if (string && !text) remark("blanked");
    return asText(text);
  }
  const text = format.showNumber(value, written).trim().replace(/ {2,}/g, " ");
  if (!text) remark("blanked");
  if (!format.isKnown) remark("unknownFormat");
  if (mayHaveLostDigits(value, written)) remark("lostDigits");
  return { text, amount: format.amountOf(value, written) };
}
