// From glyphs to spans: stretches of a line without a wide gap, such as a column's line or a table's cell.
import { type Box, boxOf, last, median, type Row, rowsOf, runsOf, type Span, sharesLine } from "./geometry.js";
import type { Glyph } from "./glyphs.js";
import { raiseDropCapitals, withoutOverprint, withUprightsTurned } from "./lettering.js";
import { isMostlyRightToLeft, UNSPACED } from "./scripts.js";
import { type Letter, spelled } from "./spelling.js";

/** A page's text in one direction, turned so that it runs from left to right. Right-to-left text is mirrored. */
export interface Sheet {
  rows: Row[];
  top: number;
  bottom: number;
  centre: number;
}

interface Stroke extends Box {
  letters: Letter[];
}

// Gaps, as shares of the font's size. The widest ordinary space is a typewriter's, at 0.6.
const WIDE_GAP = 0.75;
const NARROW_GAP = 0.15;

/** Letters that were drawn one after another stay together, even where other text runs over them. */
function strokesOf(letters: Letter[]): Stroke[] {
  // Where a file draws its spaces, a gap without one lies between cells.
  const drawsSpaces = letters.filter((letter) => letter.followsSpace).length > letters.length / 25;
  const gapBefore = (i: number) => (letters[i]?.left - letters[i - 1]?.right) / letters[i]?.size;
  const isSpacedOut = (i: number) =>
    /^\p{L}+$/u.test(letters[i - 1].text + letters[i].text) &&
    [i - 1, i + 1, i - 2, i + 2].some((j) => Math.abs(gapBefore(j) - gapBefore(i)) < 0.08 && !letters[j].followsSpace);
  const runs = runsOf([...letters.keys()], (i) => {
    const [before, letter] = [letters[i - 1], letters[i]];
    const gap = (letter.left - before.right) / Math.max(letter.size, before.size);
    if (gap >= WIDE_GAP || !sharesLine(before, letter) || letter.left < before.left - letter.size * 0.3) return false;
    if (gap < NARROW_GAP || !drawsSpaces || letter.followsSpace) return true;
    return UNSPACED.test(before.text + letter.text) || isSpacedOut(i);
  });
  return runs.map((run) => strokeOf(run.map((i) => letters[i])));
}

/** Opens a line's strokes at gaps that were filled in later, as a superscript's may be. */
function interleaved(strokes: Stroke[]): Stroke[] {
  return strokes
    .flatMap((stroke, i) => {
      const inside: Stroke[] = [];
      for (let j = i + 1; j < strokes.length && strokes[j].left < stroke.right; j++) inside.push(strokes[j]);
      if (inside.length === 0) return stroke;
      const slack = stroke.size * 0.15;
      return runsOf(
        stroke.letters,
        (letter, run) =>
          !inside.some(({ left, right }) => left > last(run).right - slack && right < letter.left + slack),
      ).map(strokeOf);
    })
    .sort((a, b) => a.left - b.left);
}

function strokeOf(letters: Letter[]): Stroke {
  const size = median(letters.map((letter) => letter.size));
  const y = median(letters.filter((letter) => letter.size === size).map((letter) => letter.y));
  return { ...boxOf(letters), y, size, letters };
}

/** A justified line of few words has wide gaps, but they are all alike. So has a heading in spaced-out letters. */
function isStretched(strokes: Stroke[]): boolean {
  if (strokes.length < 4) return false;
  const gaps = strokes.slice(1).map((stroke, i) => (stroke.left - strokes[i].right) / stroke.size);
  const usual = median(gaps);
  const words = strokes.filter(({ letters }) => letters.some(({ text }) => /\p{L}/u.test(text)));
  const isWord = ({ letters }: Stroke) => letters.every((letter, i) => i === 0 || !letter.followsSpace);
  const isEven = gaps.every((gap) => Math.abs(gap - usual) < 0.06);
  return usual < 3 && isEven && words.length > strokes.length / 2 && strokes.every(isWord);
}

/** A table whose columns fit their heads has even gaps too, but the next row's cells are in line with them. */
function headsCells(strokes: Stroke[], below: Stroke[] = []): boolean {
  const isUnder = (cell: Stroke) =>
    strokes.some(({ left, right }) =>
      [left - cell.left, right - cell.right, (left + right - cell.left - cell.right) / 2].some(
        (offset) => Math.abs(offset) < cell.size * 0.05,
      ),
    );
  return below.length >= 3 && below.every(isUnder) && !isStretched(below);
}

function spansOf(letters: Letter[], isMirrored: boolean): Span[] {
  return rowsOf(strokesOf(letters)).flatMap((row, i, rows) => {
    const strokes = interleaved(row.spans);
    const joinsAll = isStretched(strokes) && !headsCells(strokes, rows[i + 1]?.spans);
    const groups = runsOf(strokes, (stroke, run) => {
      const gap = (stroke.left - last(run).right) / stroke.size;
      // Some makers draw right-to-left words, or their letters, in the order of reading.
      const isNext = isMirrored && last(stroke.letters).order < last(run).letters[0].order;
      return joinsAll || (gap > -0.3 && gap < (isNext ? 0.45 : 0.12));
    });
    return groups.map((group) => {
      const all = group.flatMap((stroke) => stroke.letters);
      const { left, right, y, size } = boxOf(group);
      const extent = isMirrored ? { left: -right, right: -left } : { left, right };
      return { ...extent, y, size, text: spelled(all, size, isMirrored), order: all[0].order };
    });
  });
}

function sheetOf(glyphs: Glyph[], width: number, height: number): Sheet {
  const radians = (median(glyphs.map(({ angle }) => (angle > 357 ? angle - 360 : angle))) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const letters = withoutOverprint(
    glyphs.map(({ text, x, y, width, size, followsSpace }, order) => {
      const left = x * cos + y * sin;
      return { text, left, right: left + width, y: y * cos - x * sin, size, followsSpace, order };
    }),
  );
  raiseDropCapitals(letters);
  const isMirrored = isMostlyRightToLeft(letters.map(({ text }) => text));
  const corners = [0, height * cos, -width * sin, height * cos - width * sin];
  return {
    rows: rowsOf(spansOf(letters, isMirrored).filter(({ text }) => text !== "")),
    top: Math.min(...corners),
    bottom: Math.max(...corners),
    centre: ((isMirrored ? -1 : 1) * (width * cos + height * sin)) / 2,
  };
}

/** The fullest first. */
export function sheetsOf(glyphs: Glyph[], width: number, height: number): Sheet[] {
  const directions = new Map<number, Glyph[]>();
  for (const glyph of withUprightsTurned(glyphs)) {
    // The lines of a recognised scan lean by a degree or two.
    const direction = (Math.round(glyph.angle / 5) * 5) % 360;
    if (!directions.get(direction)?.push(glyph)) directions.set(direction, [glyph]);
  }
  return [...directions.values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => sheetOf(group, width, height))
    .filter(({ rows }) => rows.length > 0);
}
