import { invalidArgument } from "../error.js";
import type { Tasks } from "../problems.js";
import type { CompareProblem } from "./types.js";

export interface GenerateProblemsOptions {
  /** How many problems. 10 unless given. */
  count?: number;
  /** Numbers in a list or set, sentences in a text, facts in all documents, or items to rank. 32 unless given. */
  size?: number;
  /** A whole number. 0 unless given. */
  seed?: number;
}

/** Mulberry32. */
class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  below(count: number): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * count);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const all = [...items];
    for (let left = all.length; left > 1; left--) {
      const other = this.below(left);
      [all[left - 1], all[other]] = [all[other], all[left - 1]];
    }
    return all;
  }

  /** `count` different numbers below `limit`. */
  distinct(count: number, limit: number): number[] {
    return this.shuffled(times(limit, (number) => number)).slice(0, count);
  }
}

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

const COUNTRIES =
  "Brazil Canada Chile Egypt Finland France Ghana India Italy Japan Kenya Mexico Nepal Norway Peru Poland Spain Vietnam".split(
    " ",
  );
const JOURNEYS = [
  "The crew flew from @ to @ before the rains began.",
  "A letter from @ was waiting at the hotel.",
  "Their guide had studied in @ and later taught in @.",
  "Nobody had packed for the cold nights.",
  "Traders carried tea from @ through @ and on to @.",
  "The market reminded them of one in @.",
];
const GOODS = "lamps chairs kettles ladders blankets helmets radios tents clocks drills mirrors stoves".split(" ");
const FACTS = ["Depot # holds % &.", "Order # is for % &.", "Truck # delivered % &.", "Shop # returned % &."];

type Generator<Name extends keyof Tasks> = (
  dice: Dice,
  size: number,
) => Pick<CompareProblem<Name>, "input" | "expected">;

/** A task without one is compared on problems that the caller brings. */
const GENERATORS: { [Name in keyof Tasks]?: Generator<Name> } = {
  sorting: (dice, size) => ({ input: { numbers: times(size, () => dice.below(10)) } }),

  set_intersection: (dice, size) => ({
    input: { set1: dice.distinct(size, 2 * size), set2: dice.distinct(size, 2 * size) },
  }),

  keyword_counting(dice, size) {
    const countries = dice.shuffled(COUNTRIES).slice(0, 10);
    const expected: Record<string, number> = {};
    const sentence = () => {
      const unnamed = dice.shuffled(countries).values();
      return dice.pick(JOURNEYS).replaceAll("@", () => {
        const country = unnamed.next().value as string;
        expected[country] = (expected[country] ?? 0) + 1;
        return country;
      });
    };
    return { input: { text: times(size, sentence).join(" ") }, expected };
  },

  doc_merge(dice, size) {
    const documents = times(4, (): string[] => []);
    dice.distinct(size, 4 * size).forEach((number, index) => {
      const fact = dice
        .pick(FACTS)
        .replace("#", `${1000 + index}`)
        .replace("%", `${12 + number}`)
        .replace("&", dice.pick(GOODS));
      // Each fact is in one document or two, so that they overlap.
      for (const place of new Set([index % 4, dice.below(4)])) documents[place].push(fact);
    });
    return { input: { documents: documents.map((facts) => facts.join("\n")), kind: "stock reports" } };
  },

  ranking(dice, size) {
    const prices = dice.distinct(size, 10 * size).sort((a, b) => a - b);
    const expected = prices.map((price) => `A crate of ${dice.pick(GOODS)} for $${price + 5}`);
    return { input: { items: dice.shuffled(expected), criterion: "cheapest first" }, expected };
  },
};

function checkWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw invalidArgument(`${name} must be a whole number from ${least} to ${most}, not ${String(value)}`);
}

/** The same options give the same problems, and a larger `count` only adds to them. */
export function generateProblems<Name extends keyof Tasks>(
  task: Name,
  options: GenerateProblemsOptions = {},
): CompareProblem<Name>[] {
  const { count = 10, size = 32, seed = 0 } = options;
  const generate = Object.hasOwn(GENERATORS, task) ? GENERATORS[task] : undefined;
  if (!generate) throw invalidArgument(`task must be one of ${Object.keys(GENERATORS).join(", ")}, not "${task}"`);
  checkWhole("count", count, 1, 1000);
  checkWhole("size", size, 4, 2000);
  checkWhole("seed", seed, 0, 2 ** 32 - 1);
  const dice = new Dice(seed);
  return times(count, (index) => ({ id: String(index), task, ...generate(dice, size) }) as CompareProblem<Name>);
}
