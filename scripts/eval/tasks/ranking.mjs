import { load } from "thoughtgraph";

/** @import { Item, RankingProblem } from "thoughtgraph" */

const tg = await load();

/** @param {Item} item */
const keyOf = (item) => (typeof item === "string" ? item : JSON.stringify(item, Object.keys(item).sort()));

/** @param {readonly Item[]} items */
const unordered = (items) => JSON.stringify(items.map(keyOf).sort());

/**
 * The items as the method's own prompts show them.
 * @param {RankingProblem<Item>["input"]} input
 */
function shown(input) {
  const lines = new tg.RankingPrompter().generatePrompt(1, { ...input }).split("\n");
  const texts = lines.filter((line) => /^\[\d+\] /.test(line)).slice(-input.items.length);
  return input.items.map((item, i) => (typeof item === "string" ? item : texts[i].replace(/^\S+ /, "")));
}

/** @type {import("../task.mjs").Task<RankingProblem<Item>["input"], Item[]>} */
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
  plainPrompt: (input) =>
    `- ${shown(input).join("\n- ")}\n\nPut the items above in this order: ${input.criterion}. ` +
    "Reply with only the items, one on each line, each once and exactly as written.",

  readPlain(reply, { items, columns, criterion, top }) {
    const [state] = new tg.RankingParser().parseGenerateAnswer({ items, columns, criterion, current: "" }, [reply]);
    /** @type {number[]} */
    const numbers = JSON.parse(String(state.current));
    return numbers.length > 0 ? numbers.slice(0, top).map((number) => items[number - 1]) : undefined;
  },

  // `compare` would grade this only through a prompt's own numbering of the items, and names no pair.
  grade(answer, { input, expected }) {
    const [given, wanted] = [answer.map(keyOf), expected.map(keyOf)];
    const places = [...new Set(wanted)].map((item) => (given.includes(item) ? given.indexOf(item) : Infinity));
    const pairs = [...new Set(wanted.slice(0, input.top))].flatMap((_, better) =>
      places.slice(better + 1).map((place) => places[better] < place),
    );
    const errors = pairs.filter((right) => !right).length;
    const faults = errors > 0 && answer.length > 0 ? [`gave ${given.join(" > ")}`] : [];
    return { errors, outOf: pairs.length, faults };
  },
};
