// Markdown as tokens, with none of the readings in which a Markdown renderer drops text.
import { Lexer, Marked, type MarkedToken, type Token, type Tokens } from "marked";

/** A line to write on, as in "____/____/____" or "__.__.20__". */
const BLANK = /^(?:_+(?:[/.:,-]\d*_+)+|_{4,})/;

// A definition such as "[^1]: Note" would vanish, "~5~" is no deletion, and a blank is no emphasis.
const marked = new Marked({
  tokenizer: {
    def: () => undefined,
    del: (source) => (source.startsWith("~~") ? false : undefined),
    escape(source) {
      const blank = BLANK.exec(source)?.[0];
      return blank ? { type: "escape", raw: blank, text: blank } : false;
    },
  },
});

/** @internal */
export function blocksOf(markdown: string): MarkedToken[] {
  return marked.lexer(markdown) as MarkedToken[];
}

const LEAST_WRAPPED_LENGTH = 50;
const STARTS_WITH_LABEL = /^\s*(\(?\w{1,4}[.)]|\d[\d.]*\d|\[\^\w+\]:|[\p{L} ]{1,24}:)\s/u;

/**
 * A paragraph's inline tokens. Its line breaks stay, as in an address or with one clause to a line, unless one in the
 * middle of a long sentence shows that the paragraph was only wrapped.
 * @internal
 */
export function inlineOf({ text, tokens = [] }: Tokens.Paragraph | Tokens.Text): Token[] {
  const lines = text.split("\n");
  const mayGoOn = (line: string, index: number) =>
    index + 1 < lines.length &&
    line.length >= LEAST_WRAPPED_LENGTH &&
    !/( {2}|\\)$/.test(line) &&
    !STARTS_WITH_LABEL.test(lines[index + 1]);
  if (!lines.some((line, index) => mayGoOn(line, index) && !/[.:;!?。]\W*$/.test(line.slice(-8)))) return tokens;
  const joined = lines.map((line, index) => (mayGoOn(line, index) ? `${line.trim()} ` : `${line}\n`));
  return Lexer.lexInline(joined.join("").trimEnd(), marked.defaults);
}

function cellCount(line: string): number {
  const inner = line.replace(/\\./g, "x").trim();
  return inner.replace(/^\||\|$/g, "").split("|").length;
}

/**
 * The table with as many columns as its longest row, since Markdown drops the cells past its header.
 * @internal
 */
export function widened(table: Tokens.Table): Tokens.Table {
  const [header, rule, ...rows] = table.raw.trim().split("\n");
  const missing = rows.reduce((most, row) => Math.max(most, cellCount(row)), 0) - table.header.length;
  if (missing <= 0) return table;
  const extend = (line: string, cell: string) => `${line.trim().replace(/(?<!\\)\|$/, "")}|${cell.repeat(missing)}`;
  const [wider] = blocksOf([extend(header, " |"), extend(rule, "-|"), ...rows].join("\n"));
  return wider.type === "table" ? wider : table;
}

/**
 * The numbers that the text gives its items, since others may cite them. Only "1. 1. 1." is counted up.
 * @internal
 */
export function numbersOf({ items }: Tokens.List): number[] {
  const typed = items.map(({ raw }) => Number.parseInt(raw, 10));
  return typed.every((number) => number === 1) ? typed.map((_, index) => index + 1) : typed;
}

/**
 * With whatever follows the opening fence, unless that only names a language.
 * @internal
 */
export function codeOf({ lang = "", text }: Tokens.Code): string {
  return /^[a-z+#-]*\d?$/i.test(lang) ? text : `${lang}\n${text}`;
}
