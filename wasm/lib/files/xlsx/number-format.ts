import { format, getFormatFromId, getFormatInfo, getLocale, isValidFormat } from "numfmt";
import { DATE } from "../sheet.js";

const ISO_DATE = "yyyy-mm-dd";
const DAYS_TO_1904 = 1462;
/** All that a spreadsheet keeps. Further digits come from binary fractions, as in 0.30000000000000004. */
const DIGITS = 15;
const LONGEST_ID = 1e21;
const COLOUR = /\[(?:red|blue|green|magenta|cyan|yellow|color ?\d+)\]/i;

const withoutNoise = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)));

/** Built-in dates are shown as the reader's computer prefers, so 3/4 could be March or April. */
export function builtInPattern(id: number): string {
  return getFormatFromId(id).replace("m/d/yyyy h:mm", `${ISO_DATE} hh:mm`).replace("m/d/yyyy", ISO_DATE);
}

/** In full, where a spreadsheet would shorten a number to fit its column. */
function general(value: number): string {
  const text = String(withoutNoise(value));
  return text.toUpperCase().replace(/(?<=E[-+])\d$/, "0$&");
}

/** In a date of a stated country, a bare slash stands for that country's separator. */
function withDateSeparator(pattern: string): string {
  const country = pattern.match(/\[\$-([\da-f]+)\]/i)?.[1];
  const separator = country && getLocale(Number.parseInt(country, 16) & 0xffff)?.format?.dateSep;
  return separator
    ? pattern.replace(/"[^"]*"|\\.|AM?\/PM?|\//gi, (part) => (part === "/" ? `"${separator}"` : part))
    : pattern;
}

/** The country of a currency does not change the separators, though numfmt would let it. */
function withoutCountry(pattern: string): string {
  return pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, sign) => sign && `"${sign}"`);
}

/** How the cells of one style show their values. */
export class NumberFormat {
  /** False for a pattern that cannot be followed. Its numbers are then given in full. */
  readonly isKnown: boolean;
  readonly #pattern: string;
  readonly #isGeneral: boolean;
  readonly #isDate: boolean;
  readonly #isPercent: boolean;
  readonly #dayOffset: number;

  constructor(written: string, isFrom1904: boolean) {
    const pattern = /\[\$-(F800|x-sysdate)\]/i.test(written) ? ISO_DATE : written;
    this.isKnown = isValidFormat(pattern);
    this.#isGeneral = !this.isKnown || /^(general|@|)$/i.test(pattern);
    const info = getFormatInfo(this.#isGeneral ? "General" : pattern);
    this.#isDate = info.isDate;
    this.#isPercent = info.isPercent;
    this.#pattern = info.isDate ? withDateSeparator(pattern) : withoutCountry(pattern);
    this.#dayOffset =
      isFrom1904 && info.isDate && info.type !== "time" && !/\[[hms]+\]/i.test(pattern) ? DAYS_TO_1904 : 0;
  }

  /** `written` is the number as the file has it, which may be more digits than `value` holds. */
  showNumber(value: number, written: string): string {
    // A format would round a longer id to 15 digits.
    if (Math.abs(value) >= 10 ** DIGITS && /^-?\d+$/.test(written)) return written;
    if (this.#isGeneral) return general(value);
    // Only the 1904 system shows a time below zero.
    if (this.#isDate && value < 0 && /^\[?h/i.test(this.#pattern)) return `-${format(this.#pattern, -value)}`;
    const text = format(this.#pattern, value + this.#dayOffset);
    // Text has no colour, so a loss that is only red would pass for a gain.
    const isOnlyColoured =
      value < 0 && COLOUR.test(this.#pattern) && text.trim() === format(this.#pattern, -value).trim();
    return isOnlyColoured && /[1-9]/.test(text) ? `-${text.trim()}` : text;
  }

  showText(text: string): string {
    return this.#isGeneral || this.#isDate ? text : format(this.#pattern, text);
  }

  /** A date that the file has in ISO form, as days since 1900. */
  showDate(days: number): string | undefined {
    return this.#isDate ? format(this.#pattern, days) : undefined;
  }

  /** The number that a cell stands for, unrounded: 12.5 for "13%". NaN for one too long to hold. */
  amountOf(value: number, written: string): number {
    if (this.#isDate) return DATE;
    if (!Number.isSafeInteger(value) && /^-?\d+$/.test(written)) return Number.NaN;
    return withoutNoise(this.#isPercent ? Number((value * 100).toPrecision(DIGITS)) : value);
  }
}

/** Whether a spreadsheet may have replaced the last digits of an id with zeros. */
export function mayHaveLostDigits(value: number, written: string): boolean {
  return Math.abs(value) >= 10 ** DIGITS && Math.abs(value) < LONGEST_ID && !/^-?\d*[1-9]$/.test(written);
}
