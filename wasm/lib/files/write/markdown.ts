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
/** Nobody wraps text wider than this. */
const MOST_WRAPPED_LENGTH = 130;
/** "2.1", "2.1(a)", "7.", "(a)", "iv)", "Article 5", "§ 3" and "第三条". */
const CLAUSE_LABEL =
  /^[\s*_]*(?:(?:\d{1,3}(?:\.\d{1,3})+\.?|\d{1,3}\\?[.)]|\((?:\d{1,3}|[a-z]{1,2}|[ivxl]{1,6})\)|(?:[a-z]|[ivxl]{1,6})[.)])(?:\(\w{1,5}\))*[*_]*\s|§|第.{1,6}[条條章])/iu;
const NAMED_LABEL = /^[\s*_]*\p{Lu}\p{L}+ (?:\d[\d.]*|[IVXL]+)[.:]?[*_]*(?:$| [\p{Lu}(–—-])/u;
const OTHER_LABEL = /^\s*(\[\^\w+\]:|[\p{L} ]{1,24}:|•)\s/u;
/** As the reader of PDF gives a table's row. */
const HAS_CELLS = / \| |\t/;

/** @internal */
export function startsClause(line: string): boolean {
  return CLAUSE_LABEL.test(line) || NAMED_LABEL.test(line);
}

/**
 * The text in pieces, cut at each line break before a clause's label.
 * @internal
 */
export function clausesOf(text: string): string[] {
  const clauses: string[] = [];
  for (const line of text.split("\n")) {
    if (clauses.length === 0 || startsClause(line)) clauses.push(line);
    else clauses[clauses.length - 1] += `\n${line}`;
  }
  return clauses;
}

/**
 * A paragraph's inline tokens. Its line breaks stay, as in an address or with one clause to a line, unless one in the
 * middle of a long sentence shows that the paragraph was only wrapped.
 * @internal
 */
export function inlineOf({ text, tokens = [] }: Tokens.Paragraph | Tokens.Text): Token[] {
  const lines = text.split("\n");
  const isNarrow = lines.every(({ length }) => length <= MOST_WRAPPED_LENGTH);
  const endsSentence = (line: string) => /[.:;!?。]\W*$/.test(line.slice(-8));
  const mayGoOn = (line: string, index: number) => {
    const next = lines[index + 1];
    if (next === undefined || line.length < LEAST_WRAPPED_LENGTH || /( {2}|\\)$/.test(line)) return false;
    if (startsClause(next) || OTHER_LABEL.test(next) || HAS_CELLS.test(next.trim())) return false;
    return isNarrow || (!endsSentence(line) && /^\s*\p{Ll}/u.test(next));
  };
  if (!lines.some((line, index) => mayGoOn(line, index) && !endsSentence(line))) return tokens;
  const joined = lines.map((line, index) => {
    const own = index > 0 && mayGoOn(lines[index - 1], index - 1) ? line.trimStart() : line;
    return mayGoOn(line, index) ? `${own.trim()} ` : `${own}\n`;
  });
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
 * With whatever follows the opening fence, unless that only names a language.
 * @internal
 */
export function codeOf({ lang = "", text }: Tokens.Code): string {
  return /^[a-z+#-]*\d?$/i.test(lang) ? text : `${lang}\n${text}`;
}
