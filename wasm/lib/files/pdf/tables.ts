// Finds the tables in a block, by the gaps that run down through several rows.
import { bandsOf, type Extent, extentOf, last, overlaps, type Row, runsOf, type Span } from "./geometry.js";
import { LEADER, STARTS_SMALL } from "./scripts.js";

/** A table's row: the lines of the page that it takes up, and for each column the lines of its cell. */
export interface TableRow {
  lines: Row[];
  cells: Span[][];
}

/** The most that a table's rows lie apart, as a multiple of the font's size. */
const WIDEST_STEP = 3.6;

const isFigure = ({ text }: Span): boolean => /\d/.test(text) && !/\p{L}{4}/u.test(text);

/** The rows from `start` on, in one direction, that leave the gaps between `bands` open. */
function reach(rows: Row[], start: number, step: 1 | -1, limit: number, bands: Extent[]): [number, Extent[]] {
  let [end, open] = [start, bands];
  for (; end !== limit; end += step) {
    const next = rows[end + step];
    if (Math.abs(next.y - rows[end].y) > next.size * WIDEST_STEP) break;
    const bridges = (parts: Extent[], others: Extent[]) =>
      parts.some((part) => others.filter((other) => overlaps(part, other)).length > 1);
    if (bridges(next.spans, open) || bridges(open, next.spans)) break;
    open = bandsOf([...open, ...next.spans]);
  }
  return [end, open];
}

/** A head and its cells may miss each other, as when one is centred and the others are set right. */
function columnsOf([head, ...body]: Row[], bands: Extent[]): Extent[] {
  const isIn = (band: Extent, { spans }: Row) => spans.some((span) => overlaps(span, band));
  const columns = [...bands];
  // With fewer heads than filled columns, there is no telling which is whose.
  if (head.spans.length < bands.filter((band) => body.some((line) => isIn(band, line))).length) return columns;
  for (const band of bands.filter((each) => isIn(each, head) && !body.some((line) => isIn(each, line)))) {
    const at = columns.indexOf(band);
    // Taking the left one first leaves the right one for the next head.
    const nearest = [columns[at - 1], columns[at + 1]].find((other) => other && !isIn(other, head));
    if (nearest) columns.splice(Math.min(at, columns.indexOf(nearest)), 2, extentOf([band, nearest]));
  }
  return columns;
}

/**
 * The rows of several lines that the order of drawing shows. Most files draw a table cell by cell, so a cell's last
 * line comes before the next cell's first, whether the cells are set at the top, in the middle or at the bottom.
 */
function rowsAsDrawn(lines: Row[], cellsOf: (group: Row[]) => Span[][]): Row[][] {
  const ordersOf = ({ spans }: Row) => spans.map(({ order }) => order);
  const firstFrom = lines.map((line) => Math.min(...ordersOf(line)));
  for (let i = lines.length - 2; i >= 0; i--) firstFrom[i] = Math.min(firstFrom[i], firstFrom[i + 1]);
  let lastAbove = -1;
  const sections = runsOf([...lines.keys()], (i) => {
    lastAbove = Math.max(lastAbove, ...ordersOf(lines[i - 1]));
    return firstFrom[i] < lastAbove;
  }).map((section) => section.map((i) => lines[i]));
  // A file that draws column by column has one section, or one more for the heads.
  if (sections.filter((section) => section.some(({ spans }) => spans.length > 1)).length < 3) return [];
  return sections.filter((section) => {
    const cells = cellsOf(section).filter((cell) => cell.length > 0);
    const isCellByCell = cells.flat().every((span, i, all) => i === 0 || span.order > all[i - 1].order);
    const isClose = section.every((line, i) => i === 0 || line.y - section[i - 1].y < line.size * 1.6);
    const hasOneLineCell = cells.some((cell) => cell.length === 1);
    // Lines that each have a figure are rows of their own, beside a merged cell.
    const stacksFigures = cells.some((cell) => cell.filter(isFigure).length > 1);
    const wrapped = cells.filter((cell) => cell.length > 1);
    return wrapped.length === 1 && hasOneLineCell && isCellByCell && isClose && !stacksFigures;
  });
}

/** Joins the lines of cells that wrap. They lie closer together than the table's rows, or go on in lower case. */
function tableRowsOf(lines: Row[], columns: Extent[]): TableRow[] {
  const cellsOf = (group: Row[]) =>
    columns.map((column) => group.flatMap(({ spans }) => spans.filter((span) => overlaps(span, column))));
  const steps = new Map(lines.slice(1).map((line, i) => [line, line.y - lines[i].y]));
  const full = lines.filter((line) => steps.has(line) && line.spans.length > 1 && overlaps(line.spans[0], columns[0]));
  const starts = full.filter((line) => !line.spans.every(({ text }) => STARTS_SMALL.test(text)));
  const rowStep = starts.reduce((least, line) => {
    const step = steps.get(line) ?? 0;
    return step > line.size * 0.9 ? Math.min(least, step) : least;
  }, Infinity);
  const drawnRows = new Map(rowsAsDrawn(lines, cellsOf).flatMap((row) => row.map((line) => [line, row])));
  const groups = runsOf(lines, (line, group) => {
    const drawn = drawnRows.get(line);
    if (drawn && line !== drawn[0]) return true;
    if (drawn && !overlaps(line.spans[0], columns[0]) && cellsOf(drawn)[0].length > 0) return false;
    const step = steps.get(line) ?? 0;
    const [above, own] = [cellsOf(group), cellsOf([line])];
    const stacked = own.flatMap((cell, i) =>
      cell.length > 0 && above[i].length > 0 ? [[last(above[i]), cell[0]]] : [],
    );
    if (stacked.some((pair) => pair.every(isFigure) || LEADER.test(pair[0].text))) return false;
    if (step < line.size * 0.9) return true;
    if (step > line.size * 1.6) return false;
    // A line wraps only if the next word would not have fitted.
    const wraps = stacked.every(([upper, lower]) => {
      const column = columns.find((each) => overlaps(each, upper)) ?? upper;
      const word = ((lower.right - lower.left) * (lower.text.split(" ")[0].length + 2)) / lower.text.length;
      return upper.right - upper.left + word > column.right - column.left;
    });
    const isPartial = line.spans.length < columns.length;
    const goesOn =
      stacked.length > 0 && stacked.every(([upper, lower]) => upper.text.includes(" ") && /^\p{Ll}/u.test(lower.text));
    if (rowStep < Infinity && step < rowStep - line.size * 0.08) return isPartial || wraps;
    return (
      wraps && goesOn && (stacked.length < columns.length || stacked.every(([{ text }]) => text.split(" ").length > 3))
    );
  });
  return groups.map((group) => ({ lines: group, cells: cellsOf(group) }));
}

/** The rows of a block, with those of its tables gathered. */
export function withTables(rows: Row[]): (Row | TableRow)[] {
  const parts: (Row | TableRow)[] = [];
  let done = 0;
  for (let i = 0; i < rows.length; i++) {
    if (rows[i].spans.length < 2) continue;
    const [end, below] = reach(rows, i, 1, rows.length - 1, bandsOf(rows[i].spans));
    const [start, bands] = reach(rows, i, -1, done, below);
    const lines = rows.slice(start, end + 1);
    const all = tableRowsOf(lines, columnsOf(lines.slice(i - start), bands));
    const isFilled = ({ cells }: TableRow) => cells.filter((cell) => cell.length > 0).length > 1;
    const table = all.slice(all.findIndex(isFilled), all.findLastIndex(isFilled) + 1);
    const used = table.flatMap((row) => row.lines);
    if (used.filter(({ spans }) => spans.length > 1).length < 2) continue;
    // A line beside the table, which was then left out, may have added a column.
    const kept = table[0].cells.map((_, column) => table.some(({ cells }) => cells[column].length > 0));
    parts.push(...rows.slice(done, rows.indexOf(used[0])));
    parts.push(...table.map((row) => ({ ...row, cells: row.cells.filter((_, column) => kept[column]) })));
    done = rows.indexOf(last(used)) + 1;
    i = Math.max(i, done - 1);
  }
  return [...parts, ...rows.slice(done)];
}
