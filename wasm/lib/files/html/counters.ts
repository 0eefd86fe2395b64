import type { Declarations } from "./css.js";
import { attribute, type Element, type Node } from "./tree.js";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const GREEK = "αβγδεζηθικλμνξοπρστυφχψω";

function roman(number: number): string {
  const found = ROMAN.find(([, value]) => value <= number);
  return found ? found[0] + roman(number - found[1]) : "";
}

function lettered(number: number, letters: string): string {
  if (number < 1) return "";
  return lettered(Math.floor((number - 1) / letters.length), letters) + letters[(number - 1) % letters.length];
}

/** A number in a CSS counter style, such as `lower-roman`. */
export function numeral(number: number, style: string): string {
  let text = String(number);
  if (style === "decimal-leading-zero") text = text.padStart(2, "0");
  else if (number < 1) return text;
  else if (style.endsWith("-roman") && number < 4000) text = roman(number);
  else if (/-(alpha|latin)$/.test(style)) text = lettered(number, LATIN);
  else if (style === "lower-greek") text = lettered(number, GREEK);
  return style.startsWith("upper-") ? text.toUpperCase() : text;
}

const CONTENT = /url\([^)]*\)|"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(attr|counters?)\(([^)]*)\)|\/.*/g;

function unescaped(text: string): string {
  return text.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, hex, character) =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : character,
  );
}

/** CSS counters, with which many pages number their clauses. One lasts until the parent of its element ends. */
export class Counters {
  readonly #live: { name: string; value: number; scope: Node | null }[] = [];

  update(style: Declarations, scope: Node | null): void {
    for (const action of ["reset", "increment", "set"]) {
      for (const [, name, amount] of style[`counter-${action}`]?.matchAll(/([a-z_][\w-]*)(?:\s+(-?\d+))?/g) ?? []) {
        let counter = this.#live.findLast((live) => live.name === name);
        if (!counter || (action === "reset" && counter.scope !== scope)) {
          counter = { name, value: 0, scope };
          this.#live.push(counter);
        }
        counter.value = action === "increment" ? counter.value + Number(amount ?? 1) : Number(amount ?? 0);
      }
    }
  }

  leave(element: Element): void {
    while (this.#live.at(-1)?.scope === element) this.#live.pop();
  }

  /** The text of a `content` property, without the glyphs of icon fonts. */
  textOf(content: string, element: Element): string {
    const pieces = Array.from(content.matchAll(CONTENT), ([, double, single, call, inside]) => {
      if (!call) return unescaped(double ?? single ?? "");
      const [name, ...rest] = inside.match(/"[^"]*"|'[^']*'|[\w-]+/g) ?? [""];
      if (call === "attr") return attribute(element, name) ?? "";
      const values = this.#live.filter((live) => live.name === name.toLowerCase()).map((live) => live.value);
      if (call === "counter") return numeral(values.at(-1) ?? 0, rest[0] ?? "");
      return values.map((value) => numeral(value, rest[1] ?? "")).join(rest[0]?.slice(1, -1));
    });
    return pieces.join("").replace(/\p{Co}/gu, "");
  }
}
