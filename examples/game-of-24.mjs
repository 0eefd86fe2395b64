// The Game of 24 by tree search: combine four numbers with + - * / to make 24.
// The model proposes steps and rates what is left; code checks the arithmetic.
import { load } from "thoughtgraph";

const tg = await load();

/** @typedef {{ left: number[], steps: string[], fault?: string }} Position */

/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATORS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => a / b };
const STEP = /(-?\d+(?:\.\d+)?) *([-+*/]) *(-?\d+(?:\.\d+)?) *=/g;

/** @param {number} number */
const shown = (number) => String(Number(number.toFixed(3)));

/**
 * @param {Position} position
 * @param {string[]} step
 * @returns {Position}
 */
function play({ left, steps }, [, first, operator, second]) {
  const rest = [...left];
  const take = (/** @type {string} */ written) => {
    const place = rest.findIndex((number) => shown(number) === shown(Number(written)));
    return place < 0 ? Number.NaN : rest.splice(place, 1)[0];
  };
  const result = OPERATORS[operator](take(first), take(second));
  const step = `${first} ${operator} ${second}`;
  if (!Number.isFinite(result)) return { left, steps, fault: `${step} cannot be made from the numbers that are left.` };
  return { left: [...rest, result], steps: [...steps, `${step} = ${shown(result)}`] };
}

export const gameOf24 = tg.defineTask({
  name: "game_of_24",
  start: (/** @type {number[]} */ numbers) => /** @type {Position} */ ({ left: numbers, steps: [] }),
  prompter: {
    generatePrompt: (branches, { left }) =>
      `The goal is 24. Give up to ${branches} different next steps, one to a line, such as "3 * 8 = 24".
Each step combines two of the numbers with + - * or /.\nNumbers: ${left.map(shown).join(" ")}`,
    scorePrompt: ([{ left }]) =>
      `Can these numbers make 24 with + - * and /, each used once? Rate the chance from 0 to 10, as <Score>N</Score>.
Numbers: ${left.map(shown).join(" ")}`,
  },
  parser: {
    parseGenerateAnswer: (position, [reply]) => [...reply.matchAll(STEP)].map((step) => play(position, step)),
    parseScoreAnswer(_, [reply]) {
      const { value } = tg.readRating(reply);
      return value === undefined ? undefined : [value];
    },
  },
  checks: {
    legal: ({ fault }) => fault ?? true,
    solved: ({ left }) => (left.length === 1 && Math.abs(left[0] - 24) < 1e-9) || "It does not end on 24.",
  },
  graph: (graph, numbers) =>
    graph
      .repeat({ until: "solved", times: numbers.length - 1 }, (round) =>
        round.generate({ branches: 8, check: "legal", optional: true }).score().keepBestN({ n: 3 }),
      )
      .keepValid(),
  answer: ({ steps }) => steps,
});
