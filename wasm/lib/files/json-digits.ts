// JSON.parse rounds a long id, and before Node 21 shows a reviver nothing of what was written.

import { isRounded } from "./numerals.js";

const TOKEN = /["\\]|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/g;

const MAY_LOSE_DIGITS = /\d{16}|\d[eE]|(?<![\d.])0\d/;

const losesDigits = (written: string): boolean => /^-?0\d/.test(written) || isRounded(written, Number(written));

/** The JSON with quotes around each number that would lose digits, and those numbers. */
export function withDigitsQuoted(json: string): { text: string; kept: string[] } {
  const kept: string[] = [];
  if (!MAY_LOSE_DIGITS.test(json)) return { text: json, kept };
  let isInString = false;
  let escapedAt = -1;
  const text = json.replace(TOKEN, (token, at: number) => {
    if (at === escapedAt) return token;
    if (token === "\\") escapedAt = at + 1;
    else if (token === '"') isInString = !isInString;
    else if (!isInString && losesDigits(token)) {
      kept.push(token);
      return `"${token}"`;
    }
    return token;
  });
  return { text, kept };
}
