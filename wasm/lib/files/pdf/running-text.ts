// Finds running headers, footers, page numbers and watermarks. In doubt, a line is body text.
import { last, median, overlaps, type Row, type Span, textOf } from "./geometry.js";
import type { Sheet } from "./spans.js";

interface Candidate {
  row: Row;
  page: number;
  edge: "top" | "bottom" | "across";
  /** From that edge of the page. */
  distance: number;
  isInMargin: boolean;
  isCentred: boolean;
  /** The text, with "#" for what may be the page's number. */
  pattern: string;
  number?: number;
}

/** The share of a page's height, at the top and at the bottom, in which running text is looked for. */
const MARGIN = 0.15;
/** Headers may alternate between left and right pages, and skip a chapter's first. */
const NEARBY_PAGES = 4;

const PAGE_WORD =
  "(?:\\b(?:pages?|pg|p|seite|p[aá]gina|p[aá]g|side?a?|strona|sivu)\\b\\.?|стр\\.?|страница|עמוד|صفحة|第)";
const TOTAL = "(?: ?(?:/|of|von|de|sur|di|van|из) ?\\d+)?";
const NUMBER = "(\\d{1,4}|\\b[ivx]{1,6}\\b)";
const ONLY_NUMBER = new RegExp(`^[-–—([ ]*(?:${PAGE_WORD} ?|[A-Z]-)?${NUMBER}${TOTAL}[-–—)\\] 页頁]*$`, "iu");
const NUMBER_IN_TEXT = new RegExp(`${PAGE_WORD} ?(\\d{1,4})|^(\\d{1,4}) [-–—|·•] | [-–—|·•] (\\d{1,4})${TOTAL}$`, "iu");
const AMOUNT = /\p{Sc} ?\d|\d ?[%\p{Sc}]|\d[.,]\d\d(?![\d./-])|\b(?:sub)?total\b.*\d/iu;

function numberOf(numeral: string): number {
  if (/\d/.test(numeral)) return Number(numeral);
  const values = [...numeral.toLowerCase()].map((letter) => ({ i: 1, v: 5 })[letter] ?? 10);
  return values.reduce((sum, value, i) => sum + (value < values[i + 1] ? -value : value), 0);
}

/** A row may hold several numbers, of which any may be the page's. */
function patternsOf(row: Row): Pick<Candidate, "pattern" | "number">[] {
  const texts = ONLY_NUMBER.test(textOf(row)) ? [textOf(row)] : row.spans.map(({ text }) => text);
  const numbered = texts.flatMap((text, i) => {
    const match = ONLY_NUMBER.exec(text) ?? NUMBER_IN_TEXT.exec(text);
    const numeral = match?.slice(1).find(Boolean);
    if (!match || !numeral) return [];
    const marked = text.replace(match[0], () => match[0].replace(new RegExp(`\\b${numeral}\\b`), "#"));
    // Sorted, because left and right pages may mirror each other.
    return [{ pattern: texts.with(i, marked).sort().join(" "), number: numberOf(numeral) }];
  });
  return [...numbered, { pattern: texts.toSorted().join(" ") }];
}

/** A table's head, or its last row, has cells in line with the next row's. */
function isInTable(row: Row, next: Row | undefined): boolean {
  if (!next || row.spans.length < 2 || next.spans.length < 2 || Math.abs(next.y - row.y) > row.size * 3.2) return false;
  const isOver = (head: Span, cell: Span): boolean => {
    if (cell.text.split(" ").length < 4) return overlaps(head, cell);
    // A page's header lies over columns of prose too, but seldom starts or is centred where they are.
    const offsets = [head.left - cell.left, (head.left + head.right - cell.left - cell.right) / 2];
    return offsets.some((offset) => Math.abs(offset) < row.size);
  };
  return row.spans.filter((head) => next.spans.some((cell) => isOver(head, cell))).length >= 2;
}

/** The first or last of a column of figures may happen to be the page's number. */
function isInFigures(row: Row, next: Row | undefined): boolean {
  if (!next || Math.abs(next.y - row.y) > row.size * 2.6) return false;
  return next.spans.some((span) => overlaps(span, row) && /^[\d\W]*\d\W*$/.test(span.text.slice(0, 40)));
}

/** The outermost rows, up to a gap that parts them from the body. `rows` start at the edge. */
function outerRows(rows: Row[], isInMargin: (row: Row) => boolean): Row[] {
  const steps = rows.slice(1).map((row, i) => Math.abs(row.y - rows[i].y));
  let count = 0;
  for (const [i, row] of rows.slice(0, 4).entries()) {
    if (i > 0 && (!isInMargin(row) || i === steps.length)) break;
    if (ONLY_NUMBER.test(textOf(row)) && isInFigures(row, rows[i + 1])) break;
    const isApart = !(steps[i] < Math.max(row.size * 1.7, Math.min(median(steps) * 1.3, row.size * 2.6)));

    if (isApart || (i === 0 && isInMargin(row) && ONLY_NUMBER.test(textOf(row)))) count = i + 1;
  }
  return rows.slice(0, count);
}

function candidatesOf([body, ...others]: Sheet[], page: number, bodySize: number): Candidate[] {
  if (!body) return [];
  const edges = (["top", "bottom"] as const).flatMap((edge) => {
    const distanceOf = (row: Row) => Math.abs(row.y - body[edge]);
    const isInMargin = (row: Row) => distanceOf(row) < (body.bottom - body.top) * MARGIN;
    return outerRows(edge === "top" ? body.rows : body.rows.toReversed(), isInMargin).flatMap((row) => {
      if (row.size > bodySize * 1.25 || AMOUNT.test(textOf(row))) return [];
      const isCentred = Math.abs((row.left + row.right) / 2 - body.centre) < row.size * 2;
      const place = { row, page, edge, distance: distanceOf(row), isInMargin: isInMargin(row), isCentred };
      return patternsOf(row).map((pattern) => ({ ...place, ...pattern }));
    });
  });
  // A watermark or a stamp is a line or two. More would be the upright heads of a table.
  const stamps = others.flatMap(({ rows }) => (rows.length > 2 ? [] : rows));
  const across = stamps
    .filter((row) => row.size > bodySize * 2 || textOf(row).length > 30)
    .map((row) => ({ row, page, distance: row.y, isInMargin: true, isCentred: false, pattern: textOf(row) }));
  return [...edges, ...across.map((stamp) => ({ ...stamp, edge: "across" as const }))];
}

const isPageNumber = ({ row, number }: Candidate): boolean => number !== undefined && ONLY_NUMBER.test(textOf(row));

function repeats(a: Candidate, b: Candidate): boolean {
  if (a.page === b.page || a.edge !== b.edge) return false;
  const step = (a.number ?? Number.NaN) - (b.number ?? Number.NaN);
  if (isPageNumber(a) && isPageNumber(b) && [a, b].every((each) => each.isInMargin || each.isCentred)) {
    // A printed web page carries the numbers of its original, whose pages may each fill two.
    return step === a.page - b.page || (a.isCentred && b.isCentred && step === Math.sign(a.page - b.page));
  }
  // Its footers float too.
  if (a.pattern === b.pattern && step === a.page - b.page && /\bpage # of \d/i.test(a.pattern)) return true;
  const isInPlace = a.isInMargin && b.isInMargin && Math.abs(a.distance - b.distance) < a.row.size / 3;
  return isInPlace && a.pattern === b.pattern && (a.number === undefined || step === a.page - b.page);
}

/** The rows to set aside, each with its text for a note, in which "#" stands for a page's number. */
export function runningText(pages: Sheet[][]): Map<Row, string> {
  const rows = pages.flatMap((sheets) => sheets[0]?.rows ?? []);
  const bodySize = median(rows.map(({ size }) => size));
  const candidates = pages.map((sheets, page) => candidatesOf(sheets, page, bodySize));
  const found = new Map<Row, string>();
  for (const [page, own] of candidates.entries()) {
    const nearby = candidates.slice(Math.max(0, page - NEARBY_PAGES), page + NEARBY_PAGES + 1).flat();
    for (const candidate of own) {
      const { row, number, edge, pattern, isInMargin } = candidate;
      const partners = new Set(nearby.filter((other) => repeats(candidate, other)).map((other) => other.page));
      const isOwnNumber = isPageNumber(candidate) && isInMargin && number === page + 1;
      const isEnough = partners.size >= (number === undefined && pages.length > 4 ? 2 : 1);
      if (!isEnough && !isOwnNumber) continue;
      // Running text lies outside all of the body, and a page that holds nothing else holds body text.
      const all = pages[page][0].rows;
      const outer = all[all.indexOf(row) + (edge === "top" ? -1 : 1)];
      if (edge !== "across" && outer && !found.has(outer) && !isPageNumber(candidate)) continue;
      if (number === undefined && edge !== "across" && row === all[0] && row === last(all)) continue;
      if (!found.has(row)) found.set(row, number === undefined ? textOf(row) : pattern);
    }
    for (const { row, edge } of own.toReversed()) {
      const all = pages[page][0].rows;
      const inner = all[all.indexOf(row) + (edge === "top" ? 1 : -1)];
      if (edge !== "across" && !found.has(inner) && isInTable(row, inner)) found.delete(row);
    }
  }
  return found;
}
