// A workbook stores a number, and shows it through a format that may round it, scale it or drop its sign.
import type { Cell } from "./column.js";
import { type Numeral, numberFrom, numeralIn } from "./numerals.js";
import { type Context, quoted } from "./options.js";

function shownValue(text: string): number | undefined {
  const numeral = numeralIn(text);
  return numeral && numberFrom(numeral, ".");
}

/** Only its unit counts. The "k" of 1200 shown as "1.2k" is none. */
export function storedNumeral(text: string, amount: number): Numeral {
  const isScaled = Math.abs(amount) > 100 * Math.abs(shownValue(text) || Number.POSITIVE_INFINITY);
  const unit = text.match(/[%\p{Sc}]/u)?.[0] ?? (isScaled ? "" : (numeralIn(text)?.unit ?? ""));
  return { digits: "", isNegative: false, exponent: "", unit };
}

export function noteShownOtherwise(cells: Cell[], context: Context): void {
  const cell = cells.find(({ text, amount }) => amount !== undefined && shownValue(text) !== amount);
  if (!cell) return;
  context.assume(`Numbers were read as stored, not as shown: ${quoted(cell.text)} in ${cell.place} is ${cell.amount}.`);
}
