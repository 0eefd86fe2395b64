import { load } from "thoughtgraph";
import { gradeList, listed } from "../number-lists.mjs";

/** @typedef {import("thoughtgraph").Tasks["set_intersection"]} Intersection */

const tg = await load();

/** @type {import("../task.mjs").Task<Intersection["input"], Intersection["answer"]>} */
export default {
  figure: "errors",
  meaning: "missed and extra elements, where a repeated one is extra",
  unit: "elements",
  maxTokens: 2048,
  empty: [],

  plainPrompt: ({ set1, set2 }) =>
    `Set 1: ${listed(set1)}\nSet 2: ${listed(set2)}\n\nWhich numbers are in both sets? ` +
    "Reply with only the list of those numbers, each once, in square brackets.",

  readPlain: (reply, { set1, set2 }) => tg.readNumbers(reply, { echoes: [set1, set2], mayBeEmpty: true }).value,

  async grade(answer, { input }) {
    const second = new Set(input.set2);
    const shared = [...new Set(input.set1)].filter((number) => second.has(number));
    return { ...(await gradeList({ task: "set_intersection", input }, answer, shared)), outOf: shared.length };
  },
};
