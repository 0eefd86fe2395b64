import { type Cell, columnOf } from "./column.js";
import { dataOf, jsonSheet } from "./data.js";
import { isOneToALine, listedNumbers } from "./number-list.js";
import { type DecimalMark, isNumeric, isRounded, type Numeral, numberFrom, numeralIn } from "./numerals.js";
import { Context, type NumberListOptions, quoted } from "./options.js";
import { type Sheet, sheetOf } from "./sheet.js";
import type { Source } from "./source.js";
import { noteShownOtherwise, storedNumeral } from "./stored-numbers.js";
import { delimitedSheet, isSaidToBeTable } from "./table.js";

type Written = Cell & Numeral;

const isNumber = ({ text, amount, isDate }: Cell): boolean => amount !== undefined || (!isDate && isNumeric(text));
const cited = ({ text, place }: Cell): string => `${quoted(text)} in ${place}`;

function written(cell: Cell, context: Context): Written {
  if (cell.isDate) {
    throw context.failure("not_a_number", `has ${cited(cell)}, which is a date or a time. Format it as a number`);
  }
  const numeral = cell.amount === undefined ? numeralIn(cell.text) : storedNumeral(cell.text, cell.amount);
  if (numeral) return Object.assign(numeral, cell);
  const remedy = isNumeric(cell.text) ? "Use `readTable`, and read one cell's list at a time" : "Correct or remove it";
  throw context.failure("not_a_number", `has ${cited(cell)}, which is not a number. ${remedy}`);
}

/** One mark for all the numbers. `delimiter` is that of their table. */
function decimalMark(numbers: Written[], delimiter: string | undefined, context: Context): DecimalMark {
  const needsComma = numbers.find((number) => numberFrom(number, ".") === undefined);
  const needsPoint = numbers.find((number) => numberFrom(number, ",") === undefined);
  if (needsComma && needsPoint) {
    throw context.failure(
      "ambiguous_number",
      `mixes decimal marks: ${cited(needsPoint)}, and ${cited(needsComma)}. Use one throughout`,
    );
  }
  if (needsComma) {
    context.assume(`The comma is the decimal mark, as in ${quoted(needsComma.text)}.`);
    return ",";
  }
  // "1.234" is what it seems, except between semicolons, which go with decimal commas.
  const open = numbers.find(({ digits }) => digits.includes(",") || (delimiter === ";" && digits.includes(".")));
  if (needsPoint || !open) return ".";
  throw context.failure(
    "ambiguous_number",
    `has ${cited(open)}, which is ${numberFrom(open, ".")} with a decimal point and ${numberFrom(open, ",")} with a decimal comma. Give the option \`decimal\` as "." or ","`,
  );
}

function valuesOf(cells: Cell[], delimiter: string | undefined, context: Context): number[] {
  if (cells.length === 0) throw context.failure("empty_file", "holds no numbers");
  const numbers = cells.map((cell) => written(cell, context));
  const withUnit = numbers.find((number) => number.unit);
  // A bare number among amounts of money is one too, but "5" beside "3k" is another matter.
  const odd =
    withUnit && numbers.find(({ unit }) => unit !== withUnit.unit && (unit || !/^\p{Sc}$/u.test(withUnit.unit)));
  if (odd)
    throw context.failure("not_a_number", `mixes units: ${cited(withUnit)}, and ${cited(odd)}. Use one unit, or none`);
  if (withUnit) context.passOver(`The unit ${quoted(withUnit.unit)} was left off.`);
  noteShownOtherwise(cells, context);

  const typed = numbers.filter(({ amount }) => amount === undefined);
  const mark = context.options.decimal ?? decimalMark(typed, delimiter, context);
  return numbers.map((number) => {
    if (number.amount !== undefined) return number.amount;
    const value = numberFrom(number, mark);
    if (value === undefined) {
      throw context.failure(
        "not_a_number",
        `has ${cited(number)}, which is no number with the decimal mark "${mark}". Correct it, or the option \`decimal\``,
      );
    }
    if (isRounded(number.digits + number.exponent, value)) {
      throw context.failure("not_a_number", `has ${cited(number)}, which is too large to hold exactly. Round it`);
    }
    return value;
  });
}

async function sheetIn(text: string, context: Context): Promise<Sheet | undefined> {
  const { format, column, decimal } = context.options;
  if (format === "list") return undefined;
  const json = await jsonSheet(text, context);
  if (json) return json;
  const mustBeTable = isSaidToBeTable(context);
  if (!format && column === undefined) {
    // Without a header, a CSV file with a comma in every line is as likely to have two columns.
    const mayBePairs =
      mustBeTable && decimal !== "," && text.split("\n").every((line) => !line.trim() || line.includes(","));
    const isOneLine = !text.trim().includes("\n");
    const isWrapped = /^ *\[|,$/m.test(text) && !/\p{L}/u.test(text);
    if (isOneLine || isWrapped || (isOneToALine(text) && !mayBePairs)) return undefined;
  }
  if (!format && isOneToALine(text) && /^\W*\p{L}/u.test(text)) {
    // Under a header of one cell, commas are part of the numbers.
    return sheetOf({ rows: text.split("\n").map((line) => [line.trim()]), delimiter: "\n" }, context);
  }
  return delimitedSheet(text, context, mustBeTable);
}

export async function numbersIn(source: Source, options: NumberListOptions): Promise<number[]> {
  const context = new Context(source, options);
  const data = await dataOf(source, isSaidToBeTable(context), context);
  const sheet = typeof data === "string" ? ((await sheetIn(data, context)) ?? data) : data;
  if (typeof sheet === "string") return valuesOf(listedNumbers(sheet, context), undefined, context);
  return valuesOf(columnOf(sheet, isNumber, context), sheet.delimiter, context);
}
