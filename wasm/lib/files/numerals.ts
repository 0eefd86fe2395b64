/** A number as it was written, with its sign and its unit taken off. */
export interface Numeral {
  digits: string;
  isNegative: boolean;
  exponent: string;
  /** Such as "$" or "kg". */
  unit: string;
}

export type DecimalMark = "." | ",";

const LONGEST = 80;
const NUMERAL =
  /^([-+]?)(\p{Sc}|[A-Z]{3} )? ?([-+]?)([.,]?\d(?:[\d.,'’ ]*\d)?)([eE][-+]?\d+)?(-?) ?([%°\p{Sc}\p{L}][\p{L}/]{0,7})?$/u;
const DIGITS: Record<DecimalMark, RegExp> = {
  ".": /^(\d*|[1-9]\d{0,2}([,'’ ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?$/,
  ",": /^(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d+)?$/,
};

export function numeralIn(cell: string): Numeral | undefined {
  if (cell.length > LONGEST) return undefined;
  if (/^\d+(?:[.,]\d+)?$/.test(cell)) return { digits: cell, isNegative: false, exponent: "", unit: "" };
  const text = cell.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/[−–]/g, "-");
  // Accountants write a loss in parentheses.
  const isLoss = text.startsWith("(") && text.endsWith(")");
  const match = (isLoss ? text.slice(1, -1) : text).match(NUMERAL);
  if (!match) return undefined;
  const [, first, currency = "", second, digits, exponent = "", last, unit = ""] = match;
  const signs = first + second + last + (isLoss ? "-" : "");
  if (signs.length > 1 || !(DIGITS["."].test(digits) || DIGITS[","].test(digits))) return undefined;
  return { digits, isNegative: signs === "-", exponent, unit: currency.trim() + unit };
}

/** Undefined if the digits make no sense with this mark. */
export function numberFrom({ digits, isNegative, exponent }: Numeral, mark: DecimalMark): number | undefined {
  if (!DIGITS[mark].test(digits)) return undefined;
  const plain = digits.replace(mark === "." ? /[^\d.]/g : /[^\d,]/g, "").replace(",", ".");
  return Number(`${isNegative ? "-" : ""}${plain}${exponent}`);
}

const significantDigits = (written: string): string =>
  written
    .replace(/e.*|\D/gi, "")
    .match(/[1-9](?:\d*[1-9])?/)
    ?.at(0) ?? "";

/** Whether `value`, a double, cannot be trusted to hold the whole part of the number as it was written. */
export function isRounded(written: string, value: number): boolean {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return false;
  // 6.02e23 is a measure, and reads back as it was written.
  return !/e/i.test(written) || significantDigits(written) !== significantDigits(String(value));
}

/** Whether a cell holds a number, or a list of them as the paper's files do. */
export function isNumeric(cell: string): boolean {
  return numeralIn(cell) !== undefined || /^\[[-\d][-\d.,\s]*\]$/.test(cell);
}

/** Whether a cell stands where a number is missing, and so is no header or title. */
export function isMissingNumber(cell: string): boolean {
  return /^(n\/a|nan|null|-?inf(inity)?|#n\/a|#[A-Z/0]+[!?])$/i.test(cell);
}
