// Amounts as people type them. What could mean two things is refused, since a wrong guess costs money.
import { type Attempt, attempt } from "./attempt.js";

const PLAIN = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
const DECIMAL_COMMA = /^\d*,\d+$/;
/** Such as 1,000,000.5, 1.000.000,5 or 1 000: the mark between the groups is not that of the fraction. */
const GROUPED = /^([1-9]\d{0,2}([,. '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const POWERS: Record<string, number> = { k: 3, m: 6 };

const tidy = (text: string): string => text.normalize("NFKC").trim().toLowerCase();

function numberIn(text: string): number {
  if (PLAIN.test(text)) return Number(text);
  const [, whole, , fraction = "0"] = GROUPED.exec(text) ?? [];
  if (whole) return Number(`${whole.replace(/\D/g, "")}.${fraction}`);
  return DECIMAL_COMMA.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

/** Reads "0.02", "$0.02", "0,02" or "1,000.50". */
export function readDollars(text: string): Attempt<number> {
  return attempt(() => {
    const digits = tidy(text).replace(/^(us\$|usd|\$)\s*|\s*(usd|\$|dollars?)$/g, "");
    if (/^\d{1,3},\d{3}$/.test(digits)) {
      const [decimal, thousands] = [digits.replace(",", "."), digits.replace(",", "")].map(Number);
      throw new Error(`The comma in “${digits}” can be read in two ways. Write ${decimal} or ${thousands}.`);
    }
    const amount = numberIn(digits);
    if (!Number.isFinite(amount)) throw new Error("Write an amount in dollars, such as 0.50.");
    return amount;
  });
}

/** Reads "1000", "1,000", "1 000" or "1.5k". */
export function readCount(text: string): Attempt<number> {
  return attempt(() => {
    const [, digits = "", scale = ""] = /^(.*?)\s*([km]?)$/.exec(tidy(text)) ?? [];
    // "1.000" and "1,00" may be a thousand or one, and "1,500k" is unclear in the same way.
    const isUnclear = scale
      ? /^\d+,\d{3}$/.test(digits)
      : /[.,]/.test(digits) && !/^[1-9].*(,\d{3}|\..*\.\d{3})$/.test(digits);
    const count = Number(`${numberIn(digits)}e${POWERS[scale] ?? 0}`);
    if (isUnclear || !Number.isSafeInteger(count)) throw new Error("Write a whole number, such as 1000.");
    return count;
  });
}
