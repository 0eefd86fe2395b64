import type { Cell } from "./column.js";
import { LIST_MARKER } from "./items.js";
import { isMissingNumber, numberFrom, numeralIn } from "./numerals.js";
import { type Context, quoted } from "./options.js";

/** The lines from the first that has a number in it, and those above. */
function linesOf(text: string): { titles: Cell[]; lines: Cell[] } {
  const all = text
    .split("\n")
    .map((line, i) => ({ text: line.trim(), place: `line ${i + 1}` }))
    .filter((line) => line.text);
  // "- 5" is a bullet only if all lines have one, and otherwise a sign.
  const firstMarked = all.findIndex((line) => LIST_MARKER.test(line.text));
  if (firstMarked >= 0 && all.length > 1 && all.slice(firstMarked).every((line) => LIST_MARKER.test(line.text))) {
    for (const line of all) line.text = line.text.replace(LIST_MARKER, "");
  }
  const first = Math.max(
    0,
    all.findIndex((line) => numeralIn(line.text) || isMissingNumber(line.text) || !/^\W*\p{L}/u.test(line.text)),
  );
  return { titles: all.slice(0, first), lines: all.slice(first) };
}

/** Whether each line is one number. "1,5" is, although it could also be a row of two cells. */
export function isOneToALine(text: string): boolean {
  const { titles, lines } = linesOf(text);
  const isHeaderOfSeveral = /[,;\t]/.test(titles.at(-1)?.text ?? "");
  return lines.length > 1 && !isHeaderOfSeveral && lines.every((line) => numeralIn(line.text));
}

function inDoubt({ text, place }: Cell, context: Context): Error {
  return context.failure(
    "ambiguous_number",
    `has ${quoted(text)} in ${place}, which may be one number or several. Put semicolons between the numbers, or give the option \`decimal\``,
  );
}

/** Cuts a list such as "1, 2, 3", "[1,2,3]" or "1,5; 2,5" into its numbers, still as text. */
export function listedNumbers(text: string, context: Context): Cell[] {
  const { titles, lines } = linesOf(text.replace(/^\(([^()]*)\)$/, (all, tuple) => (numeralIn(tuple) ? all : tuple)));
  for (const title of titles) context.passOver(`${quoted(title.text)} was taken for a title.`);
  if (isOneToALine(text)) {
    const spaced = lines.find((line) => /\d \d/.test(line.text));
    if (spaced && !context.options.decimal && lines.every((line) => /^-?\d+( \d+)+$/.test(line.text))) {
      throw inDoubt(spaced, context);
    }
    if (spaced) context.assume(`${quoted(spaced.text)} was read as one number.`);
    return lines;
  }

  const cut = (cells: Cell[], separator: RegExp | string): Cell[] =>
    cells.flatMap(({ text, place }) =>
      text.split(separator).flatMap((part) => (part.trim() ? [{ text: part.trim(), place }] : [])),
    );
  const parts = cut(lines, /[;\t[\]{}]|,(?!\d)|(?<!\d),/);
  // A space belongs to a number only before its unit.
  const cells = parts.flatMap((part) => (numeralIn(part.text)?.unit ? [part] : cut([part], " ")));
  const { decimal } = context.options;
  const withComma = cells.filter((cell) => cell.text.includes(","));
  if (withComma.length === 0) return cells;
  const isNumber = ({ text }: Cell): boolean => {
    const numeral = numeralIn(text);
    return numeral !== undefined && (!decimal || numberFrom(numeral, decimal) !== undefined);
  };
  if ((cells.length === 1 && decimal !== ",") || !withComma.every(isNumber))
    return decimal === "," ? cells : cut(cells, ",");
  if (!decimal && lines.some((line) => /,(\s|$)/.test(line.text))) throw inDoubt(withComma[0], context);
  return cells;
}
