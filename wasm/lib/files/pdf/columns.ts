// Cuts a page into blocks that are each read from top to bottom. The hard part is to tell columns from a table.
import {
  bandsOf,
  type Extent,
  extentOf,
  last,
  median,
  type Row,
  rowsOf,
  runsOf,
  type Span,
  textOf,
  widthOf,
} from "./geometry.js";
import { STARTS_SMALL } from "./scripts.js";

export interface Block {
  rows: Row[];
  isColumn: boolean;
}

// As multiples of the font's size.
const NARROWEST_COLUMN = 8;
const NARROWEST_GUTTER = 0.7;

const spansIn = (rows: Row[]): Span[] => rows.flatMap((row) => row.spans);

/** Whether sentences run on from line to line. */
function isProse(rows: Row[]): boolean {
  const { left, right } = extentOf(rows);
  const runOn = rows.slice(1).filter((row, i) => {
    const above = rows[i];
    return above.right > left + (right - left) * 0.7 && above.spans.length < 3 && STARTS_SMALL.test(textOf(row));
  });
  return runOn.length > 0 && runOn.length >= (rows.length - 1) * 0.4;
}

/** The text on each side of `x`, as far as the next gutter. Clause numbers count with the text after them. */
function sidesOf(spans: Span[], x: number, size: number): [Row[], Row[]] | undefined {
  const bands = runsOf(bandsOf(spans), (band, run) => {
    const isAcross = last(run).right <= x && band.left >= x;
    return !isAcross && (widthOf(extentOf(run)) < size * 3 || band.left - last(run).right < size * NARROWEST_GUTTER);
  }).map(extentOf);
  const at = bands.findIndex((band) => band.left >= x);
  if (at < 1 || bands[at].left > x + 2 || bands[at].left - bands[at - 1].right < size * NARROWEST_GUTTER)
    return undefined;
  if ([bands[at - 1], bands[at]].some((band) => widthOf(band) < size * NARROWEST_COLUMN)) return undefined;
  const within = (band: Extent) => rowsOf(spans.filter(({ left }) => left >= band.left && left <= band.right));
  return [within(bands[at - 1]), within(bands[at])];
}

/** The rows before which both sides leave a gap, as between the rows of a table. */
function sharedGaps([left, right]: Row[][]): number {
  const starts = (rows: Row[]) => rows.filter((row, i) => i > 0 && row.y - rows[i - 1].y > row.size * 1.7);
  const others = starts(right);
  return starts(left).filter((row) => others.some(({ y }) => Math.abs(y - row.y) < 1)).length;
}

function areColumns(rows: Row[], x: number, fewestLines: number): boolean {
  const spans = spansIn(rows);
  const sides = sidesOf(spans, x, median(spans.map(({ size }) => size)));
  if (!sides) return false;
  const [left, right] = sides;
  if (Math.max(left.length, right.length) < fewestLines) return false;
  const drawn = spans.toSorted((a, b) => a.order - b.order);
  const crossings = runsOf(drawn, (span, run) => span.left >= x === last(run).left >= x).length - 1;
  if (crossings > Math.max(1, Math.min(left.length, right.length) / 4)) {
    return sides.every(isProse) && sharedGaps(sides) < Math.max(2, rows.length / 12);
  }
  // The file draws one side and then the other, which few tables do.
  if (sides.every(isProse)) return true;
  const paired = right.filter((row) => left.some(({ y }) => Math.abs(y - row.y) < 1)).length;
  const isGrid = paired >= Math.max(left.length, right.length) * 0.8;
  const isWordy = (side: Row[]) => side.filter((row) => /\p{L}{3}/u.test(textOf(row))).length > side.length / 2;
  return !isGrid || (sides.every(isWordy) && (rows.length >= 8 || sides.some(isProse)));
}

/** Cuts where the file has drawn both sides and then starts again lower down: a new section, or a table's next row. */
function sectionsOf(rows: Row[], x: number): Row[][] {
  const firstBelow = rows.map(({ spans }) => spans.reduce((least, { order }) => Math.min(least, order), Infinity));
  for (let i = rows.length - 2; i >= 0; i--) firstBelow[i] = Math.min(firstBelow[i], firstBelow[i + 1]);
  const sections: Row[][] = [[]];
  let [lastAbove, hasRight] = [-1, false];
  for (const [i, row] of rows.entries()) {
    if (hasRight && row.left < x && firstBelow[i] > lastAbove) {
      sections.push([]);
      hasRight = false;
    }
    last(sections).push(row);
    hasRight ||= row.right > x;
    for (const { order } of row.spans) lastAbove = Math.max(lastAbove, order);
  }
  return sections;
}

/** The short last line of a title may clear the gutter, and still belongs to no column. */
function withoutTitle(rows: Row[]): Row[] {
  const size = median(rows.map((row) => row.size));
  return rows.slice(
    rows.findIndex((row, i) => row.size < size * 1.25 || row.spans.length > 1 || rows[i + 1]?.y - row.y < size),
  );
}

/** The stretches of rows that are columns with a gutter at `x`. */
function columnsAt(rows: Row[], x: number): Row[][] {
  const isClear = ({ spans }: Row) => spans.every(({ left, right }) => right <= x || left >= x);
  return runsOf(rows, (row, run) => isClear(row) && isClear(run[0]))
    .map(withoutTitle)
    .filter((run) => run.length >= 2)
    .flatMap((run) => {
      const sections = sectionsOf(run, x).filter((section) => section.length > 0);
      const twoSided = sections.filter((section) => extentOf(section).right > x && extentOf(section).left < x);
      const isDrawnByLine = twoSided.length >= 3 && median(twoSided.map(({ length }) => length)) === 1;
      // Several short sections are more likely the rows of a table.
      const fewestLines = twoSided.filter(({ length }) => length > 1).length > 1 ? 8 : 2;
      if (!isDrawnByLine) return twoSided.filter((each) => areColumns(each, x, fewestLines));
      const body = run.slice(run.findIndex((row) => row.left < x && row.right > x));
      return areColumns(body, x, 3) ? [body] : [];
    });
}

/** Where a column may start: the left edges that most spans share. */
function guttersOf(rows: Row[]): number[] {
  const { left } = extentOf(rows);
  const starts = spansIn(rows).filter((span) => span.left > left + span.size * NARROWEST_COLUMN);
  const edges = runsOf(
    starts.map((span) => span.left).sort((a, b) => a - b),
    (edge, run) => edge - run[0] < 2,
  );
  return edges
    .sort((a, b) => b.length - a.length)
    .slice(0, 12)
    .map(([edge]) => edge - 0.01);
}

export function blocksOf(rows: Row[], isColumn = false): Block[] {
  if (rows.length === 0) return [];
  const found = guttersOf(rows).flatMap((x) => columnsAt(rows, x).map((stretch) => ({ x, stretch })));
  if (found.length === 0) return [{ rows, isColumn }];
  const { x, stretch } = found.reduce((best, each) => (each.stretch.length > best.stretch.length ? each : best));
  const start = rows.indexOf(stretch[0]);
  const spans = spansIn(stretch);
  return [
    ...blocksOf(rows.slice(0, start), isColumn),
    ...blocksOf(rowsOf(spans.filter(({ left }) => left < x)), true),
    ...blocksOf(rowsOf(spans.filter(({ left }) => left >= x)), true),
    ...blocksOf(rows.slice(start + stretch.length), isColumn),
  ];
}
