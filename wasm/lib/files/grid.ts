import { isNumeric } from "./numerals.js";
import type { Context } from "./options.js";

/** Text cut into cells, before it is known which row is the header. Blank rows are still there. */
export interface Grid {
  rows: string[][];
  delimiter: string;
  /** Whether the text can be nothing but a table. */
  isCertain: boolean;
}

const SAMPLE_ROWS = 200;
const RULE_CELL = /^:?-+:?$/;

function markdownGrid(text: string): Grid | undefined {
  if (!text.includes("|")) return undefined;
  const lines = text.split("\n").map((line) => line.trim());
  const cellsOf = (line: string): string[] =>
    line
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim().replaceAll("\\|", "|"));
  const isRule = (line: string): boolean => line.includes("|") && cellsOf(line).every((cell) => RULE_CELL.test(cell));
  if (!lines.slice(0, SAMPLE_ROWS).some(isRule)) return undefined;
  return { rows: lines.map((line) => (isRule(line) ? [] : cellsOf(line))), delimiter: "|", isCertain: true };
}

/** The length that most of the rows have; of equals, the greater. */
export function usualLength(lengths: number[]): number {
  const counts = new Map<number, number>();
  for (const length of lengths) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Papa Parse takes a quote after a space for text. */
function withoutPadding(text: string, delimiter: string): string {
  return text.replace(/"[^"]*"|[,;|\t] +(?=")/g, (match) => (match[0] === delimiter ? delimiter : match));
}

/** Whether a header stands above a column of numbers. */
function hasNumberColumn(rows: string[][]): boolean {
  const [header, ...body] = rows.slice(0, SAMPLE_ROWS).filter((row) => row.length > 1);
  const isNumber = (cell = ""): boolean => isNumeric(cell.trim());
  return body.length > 0 && header.some((name, i) => !isNumber(name) && body.every((row) => isNumber(row[i])));
}

/** A spreadsheet copies a cell such as `"Great" value` as it is. Undefined unless all rows are then of one length. */
function unquotedRows(text: string): string[][] | undefined {
  const rows = text.split("\n").map((line) => line.split("\t"));
  const lengths = rows.filter((row) => row.some(Boolean)).map((row) => row.length);
  // The last row has lost the tabs at its end.
  const isEven = lengths.every(
    (length, i) => length === lengths[0] || (i === lengths.length - 1 && length < lengths[0]),
  );
  return isEven && lengths[0] > 1 ? rows : undefined;
}

/** Unless it must be a table, undefined for text that does not fall evenly into columns. */
export async function gridOf(whole: string, context: Context, mustBeTable: boolean): Promise<Grid | undefined> {
  const markdown = markdownGrid(whole);
  if (markdown) return markdown;
  const { default: Papa } = await import("papaparse");
  const stated = whole.match(/^"?sep=(.)"?\n/i)?.[1];
  const text = stated ? whole.slice(whole.indexOf("\n")) : whole;
  const parse = (delimiter: string, preview: number) => {
    const plain = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
    const unquoted = delimiter === "\t" && plain.errors.length > 0 && unquotedRows(text);
    if (unquoted) return { data: unquoted, errors: [] };
    if (!text.includes(`${delimiter} "`)) return plain;
    const padded = Papa.parse<string[]>(withoutPadding(text, delimiter), { delimiter, newline: "\n", preview });
    return padded.errors.length > plain.errors.length ? plain : padded;
  };

  // Papa Parse's own guess is misled by title rows and by decimal commas.
  const evenness = (delimiter: string): number => {
    const lengths = parse(delimiter, SAMPLE_ROWS).data.flatMap((row) => (row.join("").trim() ? [row.length] : []));
    const first = lengths.findIndex((length) => length > 1);
    const body = lengths.slice(first);
    if (first < 0 || (!mustBeTable && body.length < Math.max(2, first))) return 0;
    const usual = usualLength(body);
    const even = body.filter((length) => length === usual).length;
    // Lines above the table count a little against it, so that a header's own delimiter wins.
    return usual > 1 && (even > 1 || first === 0) ? even / (body.length + first / 100) : 0;
  };
  const [best] = (stated ? [stated] : ["\t", ";", ",", "|"])
    .map((delimiter) => ({ delimiter, share: evenness(delimiter) }))
    .sort((a, b) => b.share - a.share);
  const hasColumns = best.share >= (mustBeTable ? 0.4 : 0.7);
  if (!hasColumns && !mustBeTable) return undefined;

  const delimiter = hasColumns ? best.delimiter : "\0";
  const { data, errors } = parse(delimiter, 0);
  if (errors.length > 0) {
    if (!mustBeTable) return undefined;
    throw context.failure(
      "damaged_file",
      `has a quotation mark out of place in row ${(errors[0].row ?? 0) + 1}. Close the quoted cell, and double each quotation mark inside it`,
    );
  }
  // In prose a comma is followed by a space, or stands inside a number.
  const startsCell = (cell: string, i: number, row: string[]): boolean =>
    i > 0 && /^\S/.test(cell) && !(delimiter === "," && /\d$/.test(row[i - 1]) && /^\d{3}\b/.test(cell));
  const isCertain =
    mustBeTable || delimiter === "\t" || data.some((row) => row.some(startsCell)) || hasNumberColumn(data);
  return { rows: data.map((row) => row.map((cell) => cell.trim())), delimiter, isCertain };
}
