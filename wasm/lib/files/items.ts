import { type Cell, columnOf } from "./column.js";
import { dataOf, jsonSheet } from "./data.js";
import { isNumeric } from "./numerals.js";
import { Context, type ListOptions, quoted } from "./options.js";
import type { Sheet } from "./sheet.js";
import type { Source } from "./source.js";
import { delimitedSheet, isSaidToBeTable } from "./table.js";

export const LIST_MARKER = /^\s*(?:[-*+•◦▪–]|\d{1,4}[.)])[ \t]+(?:\[[ xX]\] )?(?=\S)/;

// "12 Monkeys" is a text, although it could be a number and its unit.
const isText = ({ text, amount }: Cell): boolean => amount === undefined && (!isNumeric(text) || /\p{L}$/u.test(text));
const isIndented = (line: string): boolean => /^\s/.test(line);

function isMarkedList(lines: string[]): boolean {
  const marked = lines.filter((line) => LIST_MARKER.test(line)).length;
  return marked > 0 && marked * 2 >= lines.filter((line) => LIST_MARKER.test(line) || !isIndented(line)).length;
}

/** Bullets and numbers come off. An indented line goes on with the item above it. */
function markedItems(lines: string[], context: Context): string[] {
  const items: string[] = [];
  for (const line of lines) {
    if (LIST_MARKER.test(line)) items.push(line.replace(LIST_MARKER, "").trim());
    else if (items.length > 0 && isIndented(line)) items[items.length - 1] += ` ${line.trim()}`;
    else if (context.options.everyRow || (items.length > 0 && !/^#+ |:$/.test(line))) items.push(line.trim());
    else context.passOver(`${quoted(line)} was taken for a title.`);
  }
  return items;
}

async function itemsInOneLine(line: string, context: Context): Promise<string[]> {
  const delimiter = ["\t", ";", ","].find((mark) => line.includes(mark));
  if (!delimiter || context.options.format === "list") return [line.trim()];
  const { default: Papa } = await import("papaparse");
  const { data, errors } = Papa.parse<string[]>(
    line.replace(/"[^"]*"|[,;] +/g, (match) => (match[0] === delimiter ? delimiter : match)),
    { delimiter },
  );
  context.assume(`The only line was split at each ${JSON.stringify(delimiter)}.`);
  return (errors.length > 0 ? line.split(delimiter) : data[0]).map((item) => item.trim()).filter(Boolean);
}

function plainItems(lines: string[], context: Context): string[] {
  const isTitle = (line: string, i: number): boolean => /^#+ /.test(line) || (i === 0 && line.trimEnd().endsWith(":"));
  if (context.options.everyRow || lines.every(isTitle)) return lines.map((line) => line.trim());
  for (const title of lines.filter(isTitle)) context.passOver(`${quoted(title)} was taken for a title.`);
  return lines.filter((line, i) => !isTitle(line, i)).map((line) => line.trim());
}

export async function tableOrList(source: Source, context: Context): Promise<Sheet | string[]> {
  const mustBeTable = isSaidToBeTable(context);
  const text = await dataOf(source, mustBeTable, context);
  if (typeof text !== "string") return text;
  const lines = text.split("\n").filter((line) => line.trim());
  const isMarked = isMarkedList(lines);
  // The bullets may be inside a table's quoted cells.
  const mayBeTable = mustBeTable || !isMarked || /[,;\t]"/.test(text);
  const sheet =
    context.options.format === "list" || !mayBeTable
      ? undefined
      : ((await jsonSheet(text, context)) ?? (await delimitedSheet(text, context, mustBeTable)));
  if (sheet) return sheet;
  if (isMarked) return markedItems(lines, context);
  const items = lines.length === 1 ? await itemsInOneLine(lines[0], context) : plainItems(lines, context);
  if (items.length === 0) throw context.failure("empty_file", "holds no items");
  return items;
}

/** The entries of a list, or of one column of a table. */
export async function readItems(source: Source, options: ListOptions = {}): Promise<string[]> {
  const context = new Context(source, options);
  const read = await tableOrList(source, context);
  return Array.isArray(read) ? read : columnOf(read, isText, context).map((cell) => cell.text);
}
