// Undoes tricks of drawing that would put letters in the wrong place, or in twice.
import { last, rowsOf, runsOf } from "./geometry.js";
import type { Glyph } from "./glyphs.js";
import { UNSPACED } from "./scripts.js";
import type { Letter } from "./spelling.js";

/** Bold type and shadows may be made by drawing a letter again, slightly moved. */
export function withoutOverprint(letters: Letter[]): Letter[] {
  const copies = new Set<Letter>();
  /** Copies that were drawn straight after their original. */
  const echoes = new Set<Letter>();
  for (const { spans } of rowsOf(letters)) {
    for (const [i, letter] of spans.entries()) {
      const reach = Math.min(letter.size * 0.15, (letter.right - letter.left) / 2);
      for (let j = i + 1; !copies.has(letter) && j < spans.length && spans[j].left - letter.left < reach; j++) {
        const other = spans[j];
        if (other.text !== letter.text || Math.abs(other.y - letter.y) > letter.size * 0.15) continue;
        const copy = other.order > letter.order ? other : letter;
        copies.add(copy);
        const before = letters[copy.order - 1];
        if (before.text === copy.text && Math.abs(before.left - copy.left) < reach) echoes.add(copy);
      }
    }
  }
  if (copies.size === 0) return letters;
  // A word is a copy only as a whole: 950 drawn over 900 must not become 5.
  const words = runsOf(
    letters.filter((letter) => !echoes.has(letter)),
    (letter, run) => {
      const before = last(run);
      const isNext = Math.abs(letter.left - before.right) < letter.size * 0.2 && Math.abs(letter.y - before.y) < 1;
      return isNext && !letter.followsSpace && !UNSPACED.test(letter.text + before.text);
    },
  );
  return words.filter((word) => !word.every((letter) => copies.has(letter))).flat();
}

/** A paragraph's large first letter stands on a lower line than its word. */
export function raiseDropCapitals(letters: Letter[]): void {
  for (const [i, capital] of letters.entries()) {
    const next = letters[i + 1];
    if (!next || capital.size < next.size * 2 || !/^\p{Lu}$/u.test(capital.text)) continue;
    const rise = capital.y - next.y;
    if (rise > next.size && rise < capital.size && Math.abs(next.left - capital.right) < next.size) {
      Object.assign(capital, {
        y: next.y,
        size: next.size,
        right: next.left - (next.followsSpace ? next.size / 4 : 0),
      });
    }
  }
}

/** Chinese or Japanese that runs down the page may be drawn as upright characters, each under the last. */
export function withUprightsTurned(glyphs: Glyph[]): Glyph[] {
  const isUnder = (glyph: Glyph, above: Glyph) =>
    glyph.angle === 0 &&
    Math.abs(glyph.x - above.x) < glyph.size * 0.3 &&
    Math.abs((glyph.y - above.y) / glyph.size - 0.95) < 0.17;
  const isBeside = (glyph: Glyph, top: Glyph) =>
    Math.abs(glyph.y - top.y) < 1 && top.x > glyph.x && top.x - glyph.x < glyph.size * 2.5;
  const runs = runsOf(glyphs, (glyph, run) => isUnder(glyph, last(run)) && UNSPACED.test(glyph.text + last(run).text));
  const turned = (glyph: Glyph) => ({
    ...glyph,
    x: glyph.x + glyph.size / 2,
    y: glyph.y - glyph.size * 0.88,
    angle: 90,
  });
  // A paragraph's last line may be one character.
  const isVertical = (run: Glyph[], i: number) =>
    run.length > 2 || (runs[i - 1]?.length > 2 && isBeside(run[0], runs[i - 1][0]));
  return runs.flatMap((run, i) => (isVertical(run, i) ? run.map(turned) : run));
}
