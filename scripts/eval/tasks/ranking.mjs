import { load } from "thoughtgraph";

/** @typedef {import("thoughtgraph").Tasks["ranking"]} Ranking */

const tg = await load();

/** @param {readonly unknown[]} items */
const unordered = (items) => JSON.stringify([...items].sort());

/** @type {import("../task.mjs").Task<Ranking["input"], Ranking["answer"]>} */
export default {
  figure: "wrong pairs",
  meaning: "pairs whose better item is not put first. A random order gets half wrong, and an empty answer all",
  unit: "pairs",
  maxTokens: 1024,
  empty: [],

  checkLabel({ input, expected }) {
    if (Array.isArray(expected) && unordered(expected) === unordered(input.items)) return;
    return "expected must list all the items, best first";
  },

  // The reader takes only a whole order, so that is asked for also with `top`.
  plainPrompt: ({ items, criterion }) =>
    `${items.map((item) => `- ${item}\n`).join("")}\nPut the items above in this order: ${criterion}. ` +
    "Reply with only the items, one on each line, each once and exactly as written.",

  readPlain(reply, { items, criterion, top }) {
    const [state] = new tg.RankingParser().parseGenerateAnswer({ items, criterion, current: "" }, [reply]);
    /** @type {number[]} */
    const numbers = JSON.parse(String(state.current));
    return numbers.length > 0 ? numbers.slice(0, top).map((number) => items[number - 1]) : undefined;
  },

  // `compare` would grade this only through a prompt's own numbering of the items, and names no pair.
  grade(answer, { input, expected }) {
    const order = [...new Set(expected)];
    const places = order.map((item) => (answer.includes(item) ? answer.indexOf(item) : Infinity));
    const pairs = [...new Set(expected.slice(0, input.top))].flatMap((_, better) =>
      places.slice(better + 1).map((place) => places[better] < place),
    );
    const errors = pairs.filter((right) => !right).length;
    const faults = errors > 0 && answer.length > 0 ? [`gave ${answer.join(" > ")}`] : [];
    return { errors, outOf: pairs.length, faults };
  },
};
