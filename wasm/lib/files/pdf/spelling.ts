// From the letters of a span to its text: spaces, accents and superscripts.
import { type Box, median, runsOf } from "./geometry.js";
import { inReadingOrder, UNSPACED } from "./scripts.js";

export interface Letter extends Box {
  text: string;
  followsSpace: boolean;
  order: number;
}

/** TeX draws an accent as a character of its own, over the letter. */
const ACCENTS = new Map(
  [..."`´ˆ˜¯˘˙¨˚˝ˇ¸˛"].map((accent, i) => [
    accent,
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"[i],
  ]),
);

function withAccentsPlaced(letters: Letter[]): Letter[] {
  const marks = new Map<Letter, string>();
  const rest = letters.filter((letter, i) => {
    const mark = ACCENTS.get(letter.text);
    if (!mark) return true;
    const middle = (letter.left + letter.right) / 2;
    const base = [letters[i + 1], letters[i - 1]].find((other) => other && other.left < middle && middle < other.right);
    if (base) marks.set(base, mark);
    return !base;
  });
  return rest.map((letter) =>
    marks.has(letter) ? { ...letter, text: letter.text.replace("ı", "i") + marks.get(letter) } : letter,
  );
}

/** How far apart the letters of a word are, as a share of their size. It is 0 unless they are spaced out. */
function trackingOf(letters: Letter[]): number {
  const gaps = letters.slice(1).map((letter, i) => (letter.left - letters[i].right) / letter.size);
  const usual = median(gaps);
  const isSpacedOut =
    gaps.length >= (letters[0].followsSpace ? 1 : 2) &&
    usual > 0.05 &&
    usual < 0.5 &&
    gaps.every((gap) => gap > usual / 3);
  return isSpacedOut && letters.every(({ text }) => !/[\d=+.]/.test(text) || usual < 0.2) ? usual : 0;
}

/** `size` is that of the span's ordinary letters. */
export function spelled(drawn: Letter[], size: number, isPageRightToLeft: boolean): string {
  const letters = withAccentsPlaced(drawn).filter(({ text, left, right }) => right > left || !/^\p{Cf}$/u.test(text));
  const words = runsOf(letters, (letter) => !letter.followsSpace);
  const tracking = words.flatMap((word) => Array<number>(word.length).fill(trackingOf(word)));
  const characters: string[] = [];
  let edge = -Infinity;
  for (const [i, letter] of letters.entries()) {
    const before = letters[i - 1];
    if (before) {
      const gap = (letter.left - edge) / Math.max(letter.size, Math.min(before.size, size));
      const least = UNSPACED.test(before.text + letter.text) ? 0.5 : tracking[i] + 0.14;
      if (gap > (letter.followsSpace ? 0.03 : least)) characters.push(" ");
      const isRaised = letter.size < before.size * 0.88 && letter.y < before.y - before.size * 0.2;
      if (isRaised && /^[-−]?\d/.test(letter.text + (letters[i + 1]?.text ?? ""))) characters.push("^");
      // A footnote's mark must not become part of the figure or the word after it.
      const isLowered = before.size < letter.size * 0.88 && before.y < letter.y - letter.size * 0.2;
      if (isLowered && /^\d(?:\d|\p{Lu}\p{Ll})/u.test(`${characters.at(-1)}${letter.text}${letters[i + 1]?.text}`))
        characters.push(" ");
    }
    // A soft hyphen that takes up room is one that shows.
    characters.push(letter.text.replace(/[\u00ad\u2010]/, "-"));
    edge = Math.max(edge, letter.right);
  }
  return inReadingOrder(characters, isPageRightToLeft).trim();
}
