import { load } from "thoughtgraph";
import { difference } from "../difference.mjs";

/** @typedef {import("thoughtgraph").Tasks["keyword_counting"]} Counting */

const tg = await load();

/**
 * @param {Counting["answer"]} counts
 * @returns {[string, number][]}
 */
const ignoringCase = (counts) => Object.entries(counts).map(([term, count]) => [term.toLowerCase(), count]);

/** @type {import("../task.mjs").Task<Counting["input"], Counting["answer"]>} */
export default {
  figure: "miscounts",
  meaning: "the sum over terms of the difference from the labelled count, ignoring case",
  unit: "mentions",
  maxTokens: 1024,
  empty: {},

  checkLabel({ expected }) {
    const isObject = typeof expected === "object" && expected !== null && !Array.isArray(expected);
    if (isObject && Object.values(expected).every((count) => Number.isInteger(count) && count >= 0)) return;
    return "expected must be an object that maps each term to its count";
  },

  plainPrompt: ({ text, subject = "countries", keywords }) =>
    `Text:\n${text}\n\n` +
    (keywords
      ? `Count how many times the text above names each of these: ${keywords.join(", ")}. `
      : `Find all the ${subject} that the text above names, and count how many times each one is named. `) +
    "Reply with only a JSON object that maps each name to its count.",

  readPlain(reply, { text }) {
    let unreadable = false;
    const parser = new tg.KeywordCountingParser({
      onNote({ code }) {
        unreadable ||= code === "no_answer" || code === "truncated";
      },
    });
    const [state] = parser.parseGenerateAnswer({ original: text, current: "", phase: 0, method: "io" }, [reply]);
    return unreadable ? undefined : JSON.parse(String(state.current));
  },

  // `compare` gives only the sum, without missed and extra.
  grade(answer, { expected }) {
    const { kinds, faults } = difference(ignoringCase(answer), ignoringCase(expected));
    const outOf = Object.values(expected).reduce((sum, count) => sum + count, 0);
    return { errors: kinds.missed + kinds.extra, kinds, outOf, faults };
  },
};
