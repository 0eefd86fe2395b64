// A PDF has only lines. This puts them in order, and decides what separates each from the next.
import { type Block, blocksOf } from "./columns.js";
import { type Box, boxOf, type Extent, extentOf, last, median, type Row, runsOf, textOf, widthOf } from "./geometry.js";
import { LineJoiner } from "./hyphens.js";
import { withLabels } from "./labels.js";
import { ENDS_SENTENCE, LABEL, LEADER, UNSPACED } from "./scripts.js";
import { type TableRow, withTables } from "./tables.js";

interface Frame extends Extent {
  isColumn: boolean;
  /** From one line of a paragraph to the next, as a multiple of the font's size. */
  leading: number;
}

interface Line extends Box {
  text: string;
  frame: Frame;
  /** Set for a table's row: the lines of each cell. */
  cells?: string[][];
}

/** The line was wrapped, and its paragraph goes on. */
const WRAP = " ";

function frameOf({ rows, isColumn }: Block): Frame {
  const steps = rows.slice(1).map((row, i) => (row.y - rows[i].y) / row.size);
  const sorted = steps.filter((step) => step > 0.8).sort((a, b) => a - b);
  return { ...extentOf(rows), isColumn, leading: Math.min(sorted[Math.floor(sorted.length / 4)] ?? 1.2, 2.4) };
}

function lineOf(part: Row | TableRow, frame: Frame): Line {
  if ("cells" in part) {
    const cells = part.cells.map((cell) => cell.map(({ text }) => text));
    return { ...boxOf(part.lines), text: "", frame, cells };
  }
  const isApart = (i: number) => i > 0 && part.spans[i].left - part.spans[i - 1].right > part.size * 1.5;
  const isFigures = (i: number) => i > 0 && /\d$/.test(part.spans[i - 1].text) && /^\d/.test(part.spans[i].text);
  if (!part.spans.some((_, i) => isApart(i) || isFigures(i)))
    return { ...boxOf(part.spans), text: textOf(part), frame };
  const text = part.spans.map((span, i) => (isApart(i) || isFigures(i) ? "\t" : " ") + span.text).join("");
  return { ...boxOf(part.spans), text: text.slice(1), frame };
}

function linesOf(rows: Row[]): Line[] {
  return blocksOf(rows).flatMap((block) => {
    const labelled = withLabels(block.rows);
    const frame = frameOf({ ...block, rows: labelled });
    return withTables(labelled).map((part) => lineOf(part, frame));
  });
}

/** Whether the first word of `below` would not have fitted on `above`. */
function isFull(above: Line, below: Line): boolean {
  const { frame } = above;
  if (widthOf(above) < above.size * (frame.isColumn ? 5 : UNSPACED.test(above.text) ? 12 : 18)) return false;
  const letters = UNSPACED.test(below.text[0]) ? 2 : below.text.split(" ", 1)[0].length + 1;
  return above.right + (widthOf(below) * letters) / below.text.length > frame.right - widthOf(frame) * 0.08;
}

function separator(above: Line, below: Line): string {
  const isSameFrame = above.frame === below.frame;
  if (above.cells || below.cells) return above.cells && below.cells && isSameFrame ? "\n" : "\n\n";
  if (LEADER.test(above.text)) return "\n";
  const isOpen = !ENDS_SENTENCE.test(above.text);
  const isEntry =
    LABEL.test(below.text) && (!isOpen || /^\W\s/.test(below.text) || /[,;] (?:and|or)$/.test(above.text));
  const goesOn = isOpen && /^\p{Ll}/u.test(below.text) && !LABEL.test(below.text);
  const isResized = Math.abs(above.size - below.size) > above.size * 0.12;
  if (!isSameFrame) {
    const isWrapped =
      isFull(above, below) && !(above.text + below.text).includes("\t") && (isOpen || /^\p{Ll}/u.test(below.text));
    return !isResized && !isEntry && (goesOn || isWrapped) ? WRAP : "\n\n";
  }
  const step = (below.y - above.y) / below.size;
  // One paragraph may be set more loosely than its neighbours.
  const isLoose =
    step < 2.5 && isOpen && !isResized && (goesOn || UNSPACED.test(above.text.slice(-1))) && isFull(above, below);
  if (step > above.frame.leading * 1.25 && !isLoose) return "\n\n";
  if (/\p{L}-$/u.test(above.text.slice(-2)) && goesOn) return WRAP;
  if (isEntry || (isResized && !goesOn) || below.text.includes("\t")) return "\n";
  if (!isOpen && below.left > above.left + below.size * 0.8 && !LABEL.test(above.text)) return "\n";
  const isLong = widthOf(above) > Math.max(widthOf(above.frame) * 0.6, above.size * 10);
  return isFull(above, below) || (goesOn && isLong) ? WRAP : "\n";
}

/**
 * Moves footnotes and turned text out of the way of a sentence that goes on in the next column or overleaf.
 * `lines` and `turned` are one page's, and `next` is the first line of the next page.
 */
function arranged(lines: Line[], turned: Line[], next: Line | undefined, bodySize: number): Line[] {
  const frames = runsOf(lines, (line, run) => line.frame === run[0].frame);
  const body: Line[] = [];
  const asides: Line[] = [];
  for (const [i, own] of frames.entries()) {
    const end = own.findLastIndex((line) => line.size > bodySize * 0.92) + 1;
    const after = frames[i + 1]?.[0] ?? next;
    const cut = end > 0 && after && separator(own[end - 1], after) === WRAP ? end : own.length;
    const frame = { ...own[0].frame };
    body.push(...own.slice(0, cut));
    asides.push(...own.slice(cut).map((line) => ({ ...line, frame })));
  }
  asides.push(...turned);
  const goesOn = asides.length > 0 && body.length > 0 && next && separator(last(body), next) === WRAP;
  const start = goesOn ? body.findLastIndex((line, i) => i > 0 && separator(body[i - 1], line) !== WRAP) : -1;
  return start < 0 ? [...body, ...asides] : [...body.slice(0, start), ...asides, ...body.slice(start)];
}

/** Takes the rows of each page's sheets. Gives each page's text, and the words that were joined on a guess. */
export function pageTexts(pages: Row[][][]): { texts: string[]; guesses: string[] } {
  const sheets = pages.map((page) => page.map(linesOf));
  const bodySize = median(sheets.flat(2).map(({ size }) => size));
  const lines = sheets.flatMap(([body = [], ...turned], page) =>
    arranged(body, turned.flat(), sheets[page + 1]?.[0]?.[0], bodySize).map((line) => ({ line, page })),
  );
  const joiner = new LineJoiner(lines.flatMap(({ line }) => line.cells?.flat() ?? line.text));
  const cellText = (cell: string[]) =>
    cell.map((text, i) => (i + 1 < cell.length ? joiner.joined(text, cell[i + 1]) : text)).join("");
  const texts = pages.map(() => "");
  for (const [i, { line, page }] of lines.entries()) {
    const text = line.cells ? line.cells.map(cellText).join(" | ").trim() : line.text;
    const next = lines[i + 1];
    // No sentence goes on across a page that could not be read.
    const after = next && next.page - page < 2 ? separator(line, next.line) : "\n\n";
    texts[page] += after === WRAP ? joiner.joined(text, next.line.text) : text + (next ? after : "");
  }
  return { texts, guesses: [...joiner.guesses] };
}
