import { lowered, raised } from "../raised.js";
import { child, type XmlElement } from "../xml.js";

/** `_x000D_` is a character that XML cannot hold. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export const isOn = (value: string | undefined): boolean => value === "1" || value === "true";

/** `font` is a font, or the properties of a run. */
export function isStruck(font: XmlElement | undefined): boolean {
  const strike = child(font, "x:strike");
  return strike !== undefined && isOn(strike.attributes.val ?? "1");
}

export interface RichText {
  text: string;
  /** What was left out of it. */
  struck: string;
}

/** A shared or an inline string, without its phonetic guides. */
export function stringOf(item: XmlElement | undefined): string | RichText {
  let [text, struck] = ["", ""];
  for (const run of item?.children ?? []) {
    if (run.name === "x:t") text += unescaped(run.text);
    if (run.name !== "x:r") continue;
    const piece = unescaped(child(run, "x:t")?.text ?? "");
    const font = child(run, "x:rPr");
    const shift = child(font, "x:vertAlign")?.attributes.val;
    if (isStruck(font)) struck += piece;
    else if (shift === "superscript") text += raised(piece, /\d/.test(text.slice(-1)));
    else text += shift === "subscript" ? lowered(piece, /\d/.test(text.slice(-1))) : piece;
  }
  return struck ? { text, struck } : text;
}
