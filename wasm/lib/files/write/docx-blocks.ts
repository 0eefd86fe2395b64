// Markdown's blocks as what Word knows: a flat list of paragraphs and table rows.
import type { MarkedToken, Token, Tokens } from "marked";
import { ThoughtGraphError } from "../../error.js";
import { type Change, plain, type Run, RunCutter, runsOf, textOf } from "./docx-runs.js";
import type { Marker } from "./docx-styles.js";
import { blocksOf, clausesOf, codeOf, inlineOf, startsClause, widened } from "./markdown.js";

const MOST_COLUMNS = 63;
/** Word cannot count a list past this. */
const LARGEST_NUMBER = 32_767;

export interface Layout {
  /** How deep in lists and quotations. */
  depth: number;
  style?: string;
  align?: string | null;
  /** Word draws the label of a list's item. */
  item?: { marker: Marker; number: number };
  /** The label is text, followed by a tab. */
  hasTypedLabel?: boolean;
  /** A rule across the page, or the gap that ends a table. */
  empty?: "rule" | "gap";
}

export interface Paragraph {
  runs: Run[];
  layout: Layout;
  change?: Change;
  /** Its layout before a tracked change. */
  oldLayout?: Layout;
}

export interface Row {
  cells: Paragraph[];
  isHeader: boolean;
  /** The same for the rows of one table. */
  table: symbol;
  change?: Change;
}

export type Block = Paragraph | Row;

export const isRow = (block: Block | undefined): block is Row => block !== undefined && "cells" in block;

/** The paragraph with its number, if it has one, as text. */
export function withTypedLabel(paragraph: Paragraph, label?: string): Paragraph {
  const { item, ...layout } = paragraph.layout;
  if (!item || item.marker === "bullet") return paragraph;
  const runs = [...plain(`${label ?? item.number + item.marker}\t`), ...paragraph.runs];
  return { runs, layout: { ...layout, hasTypedLabel: true } };
}

/** A line that starts with a clause's label starts a paragraph, though Markdown would go on with the last. */
function clauses(runs: Run[], layout: Layout): Paragraph[] {
  const cutter = new RunCutter(runs);
  return clausesOf(textOf(runs)).map(({ length }) => {
    const paragraph = { runs: cutter.take(length), layout };
    cutter.take("\n".length);
    return paragraph;
  });
}

function flattened(tokens: Token[], layout: Layout): Block[] {
  return tokens.flatMap((token) => blocksOfToken(token as MarkedToken, layout));
}

function blocksOfToken(token: MarkedToken, layout: Layout): Block[] {
  switch (token.type) {
    case "space":
      return [];
    case "heading":
      return [{ runs: runsOf(token.tokens), layout: { ...layout, style: `Heading${token.depth}` } }];
    case "paragraph":
    case "text":
      return clauses(runsOf(inlineOf(token)), layout);
    case "code":
      // Contracts indent their subclauses, which does not make them code.
      if (token.codeBlockStyle === "indented" && startsClause(token.text))
        return flattened(blocksOf(token.text), { ...layout, depth: layout.depth + 1 });
      return [{ runs: plain(codeOf(token)), layout: { ...layout, style: "Code" } }];
    case "blockquote":
      return flattened(token.tokens, { depth: layout.depth + 1, style: "Quote" });
    case "list":
      return token.items.flatMap((item) => blocksOfItem(item, layout.depth + 1));
    case "table":
      return rowsOf(widened(token));
    case "hr":
      return [{ runs: [], layout: { depth: 0, empty: "rule" } }];
    default:
      // An empty comment only keeps two lists apart.
      return token.raw.trim() === "<!-- -->" ? [] : [{ runs: plain(token.raw.trimEnd()), layout }];
  }
}

/** The item keeps the number that the text gives it, since others may cite that. */
function blocksOfItem({ tokens, raw }: Tokens.ListItem, depth: number): Block[] {
  const layout = { depth, style: "ListParagraph" };
  const [, digits, mark] = /^\s*(\d+)([.)])/.exec(raw) ?? [];
  const item = { marker: (mark ?? "bullet") as Marker, number: Number(digits ?? 1) };
  if (item.number > LARGEST_NUMBER) return [{ runs: plain(raw.trim()), layout: { depth: depth - 1 } }];

  const box = tokens[0]?.type === "checkbox" ? tokens.slice(0, 1) : [];
  const rest = tokens.slice(box.length);
  const blocks = flattened(rest, layout);
  const hasOpening = ["text", "paragraph", "heading"].includes(rest[0]?.type);
  const opening = hasOpening ? (blocks.shift() as Paragraph) : { runs: [], layout };
  const first = { runs: [...runsOf(box), ...opening.runs], layout: { ...opening.layout, item } };
  return [/^0\d/.test(digits ?? "") ? withTypedLabel(first, digits + mark) : first, ...blocks];
}

function rowsOf({ header, rows, align }: Tokens.Table): Block[] {
  if (header.length > MOST_COLUMNS) {
    throw new ThoughtGraphError(
      "limit_exceeded",
      "A table has more than 63 columns, which is the most that Word takes",
    );
  }
  const table = Symbol();
  const rowOf = (cells: Tokens.TableCell[], isHeader: boolean): Row => ({
    isHeader,
    table,
    cells: cells.map(({ tokens }, column) => ({
      runs: runsOf(tokens, isHeader ? ["strong"] : []),
      layout: { depth: 0, style: "TableText", align: align[column] },
    })),
  });
  return [
    // Markdown has no table without a header, so an empty one stands for none.
    ...(rows.length === 0 || header.some(({ text }) => text) ? [rowOf(header, true)] : []),
    ...rows.map((row) => rowOf(row, false)),
    // Word joins tables that touch.
    { runs: [], layout: { depth: 0, empty: "gap" } },
  ];
}

export function wordBlocksOf(markdown: string): Block[] {
  return flattened(blocksOf(markdown.replace(/^\ufeff/, "")), { depth: 0 });
}
