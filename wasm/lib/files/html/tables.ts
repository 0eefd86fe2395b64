import { tidyCell } from "../normalise.js";
import type { Context } from "../options.js";
import { type Row, requireFewCells } from "../sheet.js";
import { type Box, isBox } from "./shown.js";
import { integerAttribute } from "./tree.js";

export interface PageTable {
  caption: string;
  /** All of one length. A merged cell stands in its first place, and leaves the others empty. */
  rows: Row[];
  /** Whether the page marks the first row as the header. */
  hasHeader: boolean;
  hasMergedCells: boolean;
}

interface Placed {
  text: string;
  column: number;
  width: number;
}

const MOST_COLSPAN = 1000;

const inside = (box: Box, tags: RegExp): Box[] => box.children.filter(isBox).filter((child) => tags.test(child.tag));
const cellsOf = (row: Box): Box[] => inside(row, /^t[dh]$/);
const holds = (box: Box, tags: RegExp): boolean =>
  box.children.some((child) => isBox(child) && (tags.test(child.tag) || holds(child, tags)));

/** In the order shown, wherever the head and the foot were written. */
function sectionsOf(table: Box): Box[] {
  return [/^thead$/, /^tbody$/, /^tfoot$/].flatMap((tag) => inside(table, tag));
}

/** Mail and older pages use tables to arrange their text, with no rows and columns of data. */
export function isLayout(table: Box): boolean {
  const rows = sectionsOf(table).flatMap((section) => inside(section, /^tr$/));
  if (rows.some((row) => inside(row, /^th$/).length > 0) && rows.length > 1) return false;
  return rows.length < 2 || rows.every((row) => cellsOf(row).length < 2) || holds(table, /^(table|h[1-3])$/);
}

function placedRows(section: Box, textOf: (cell: Box) => string, context: Context): Placed[][] {
  // For each column, the first row that no cell from above reaches.
  const freeFrom: number[] = [];
  const rows = inside(section, /^tr$/);
  return rows.map((row, at) => {
    let next = 0;
    return cellsOf(row).map((cell) => {
      while (freeFrom[next] > at) next++;
      const column = next;
      const width = Math.min(MOST_COLSPAN, Math.max(1, integerAttribute(cell.element, "colspan") ?? 1));
      const height = integerAttribute(cell.element, "rowspan") ?? 1;
      requireFewCells((column + width) * rows.length, context);
      while (next < column + width) freeFrom[next++] = height === 0 ? rows.length : at + height;
      return { text: tidyCell(textOf(cell)), column, width };
    });
  });
}

/** "2024" above "Q1" and "Q2" gives "2024 Q1" and "2024 Q2". */
function joinedHeader(rows: Placed[][], columns: number[]): string[] {
  const names = new Map<number, string>();
  for (const { text, column, width } of rows.flat()) {
    for (let at = column; at < column + width; at++) names.set(at, `${names.get(at) ?? ""} ${text}`.trim());
  }
  return columns.map((column) => names.get(column) ?? "");
}

export function tableOf(table: Box, textOf: (box: Box) => string, context: Context): PageTable {
  const sections = sectionsOf(table);
  const placed = sections.flatMap((section) => placedRows(section, textOf, context));
  // Columns that hold nothing are there for spacing.
  const columns = [...new Set(placed.flat().flatMap(({ text, column }) => (text ? [column] : [])))].sort(
    (a, b) => a - b,
  );
  requireFewCells(columns.length * placed.length, context);

  const isHead = sections.flatMap((section) =>
    inside(section, /^tr$/).map(
      (row) =>
        section.tag === "thead" || cellsOf(row).every((cell, i) => cell.tag === "th" || (i === 0 && !textOf(cell))),
    ),
  );
  const headRows = isHead.includes(false) ? isHead.indexOf(false) : 1;
  const titleRows = Math.max(
    0,
    placed.slice(0, headRows).findIndex((row) => row.length > 1),
  );
  const head = placed.slice(titleRows, headRows);
  const hasHeader = head.some((row) => row.length >= Math.min(2, columns.length));
  const body = placed.slice(hasHeader ? headRows : 0);
  const rows = body.map((row, i) => {
    const texts = new Map(row.map(({ column, text }) => [column, text]));
    return { number: placed.length - body.length + i + 1, cells: columns.map((column) => texts.get(column) ?? "") };
  });
  const titles = [...inside(table, /^caption$/).map(textOf), ...placed.slice(0, titleRows).map((row) => row[0]?.text)];
  return {
    caption: titles.filter(Boolean).join(" "),
    rows: hasHeader ? [{ number: headRows, cells: joinedHeader(head, columns) }, ...rows] : rows,
    hasHeader,
    hasMergedCells: body.some((row) => row.some((cell, i) => cell.column !== i || cell.width > 1)),
  };
}
