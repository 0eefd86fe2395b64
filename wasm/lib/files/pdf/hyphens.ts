// Joins the lines of a paragraph. A hyphen at a line's end either breaks a word or belongs to a compound.
import { UNSPACED } from "./scripts.js";

const WORD = /[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*/gu;
const HEAD = /(?<![\p{L}\p{M}])([\p{L}\p{M}]+)-$/u;
const TAIL = /^[\p{L}\p{M}]+/u;
/** The last resort: English words that start compounds far more often than other words. */
const COMPOUND_HEAD =
  /^(?:non|self|well|half|third|cross|long|short|full|high|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)$/;
const CONJUNCTION = /^(?:and|or|und|oder|bzw)$/;

function halvesOf(above: string, below: string): [string, string] | undefined {
  const [head, tail] = [HEAD.exec(above.slice(-60))?.[1], TAIL.exec(below)?.[0]];
  return head && tail ? [head, tail] : undefined;
}

/** Decides by how the document spells its words elsewhere. */
export class LineJoiner {
  /** The words that were joined without evidence, as they stood: "Argen-tina". */
  readonly guesses = new Set<string>();
  readonly #words = new Set<string>();
  readonly #stems = new Set<string>();
  readonly #compounds = new Set<string>();
  readonly #breaksWords: boolean;

  /** `lines` are all of the document's, in order. */
  constructor(lines: string[]) {
    const breaks = lines.map((line, i) => halvesOf(line, lines[i + 1] ?? ""));
    for (const [i, line] of lines.entries()) {
      const words = line.toLowerCase().match(WORD) ?? [];
      for (const word of words.slice(breaks[i - 1] ? 1 : 0, breaks[i] ? -1 : undefined)) this.#learn(word);
    }
    const halves = breaks.filter((each) => each !== undefined);
    const broken = halves.filter((each) => this.#words.has(each.join("").toLowerCase()));
    // Most word processors and browsers never break a word. A short text cannot show that.
    this.#breaksWords = lines.length < 40 || broken.length > halves.length / 4 || halves.length > lines.length / 20;
  }

  #learn(word: string): void {
    const parts = word.split("-");
    for (const [i, part] of parts.entries()) {
      if (i > 0) this.#compounds.add(`${parts[i - 1]}-${part}`);
      if (this.#words.has(part)) continue;
      this.#words.add(part);
      for (let length = 5; length <= Math.min(part.length, 24); length++) this.#stems.add(part.slice(0, length));
    }
  }

  /** What takes the place of the hyphen. */
  #hyphen(head: string, tail: string, isInChain: boolean): string {
    const [start, end] = [head.toLowerCase(), tail.toLowerCase()];
    if (this.#compounds.has(`${start}-${end}`)) return "-";
    if (this.#words.has(start + end)) return "";
    if (CONJUNCTION.test(end)) return "- ";
    const changesCase = /^\p{Lu}/u.test(tail) !== /\p{Lu}$/u.test(head);
    if (changesCase || head.length < 2 || isInChain || !this.#breaksWords) return "-";
    if (this.#stems.has(start + end.slice(0, Math.max(3, end.length - 3)))) return "";
    if (COMPOUND_HEAD.test(start) || [start, end].every((half) => half.length > 2 && this.#words.has(half))) return "-";
    this.guesses.add(`${head}-${tail}`);
    return "";
  }

  /** `above`, ready for `below` to follow it. */
  joined(above: string, below: string): string {
    const halves = halvesOf(above, below);
    if (halves) {
      const [head, tail] = halves;
      const isInChain = above.at(-head.length - 2) === "-" || below[tail.length] === "-";
      return above.slice(0, -1) + this.#hyphen(head, tail, isInChain);
    }
    const [end, start] = [[...above.slice(-2)].at(-1) ?? "", [...below.slice(0, 2)][0] ?? ""];
    const isUnspaced = UNSPACED.test(end) || UNSPACED.test(start);
    return isUnspaced || /\S[-–—/]$/.test(above.slice(-2)) ? above : `${above} `;
  }
}
