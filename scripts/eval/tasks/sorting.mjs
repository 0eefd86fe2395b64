import { load } from "thoughtgraph";
import { gradeList, listed } from "../number-lists.mjs";

/** @typedef {import("thoughtgraph").Tasks["sorting"]} Sorting */

const tg = await load();

/** @type {import("../task.mjs").Task<Sorting["input"], Sorting["answer"]>} */
export default {
  figure: "errors",
  meaning: "missed and extra numbers, plus neighbours out of order",
  unit: "numbers",
  maxTokens: 2048,
  empty: [],

  plainPrompt: ({ numbers }) =>
    `${listed(numbers)}\n\nSort the numbers above in ascending order, keeping duplicates. ` +
    "Reply with only the sorted list, in square brackets.",

  readPlain: (reply, { numbers }) => tg.readNumbers(reply, { echoes: [numbers] }).value,

  async grade(answer, { input }) {
    const { errors, kinds, faults } = await gradeList({ task: "sorting", input }, answer, input.numbers);
    const outOfOrder = errors - kinds.missed - kinds.extra;
    if (outOfOrder > 0) faults.push(`neighbours out of order: ${outOfOrder}`);
    return { errors, kinds: { ...kinds, "out of order": outOfOrder }, outOf: input.numbers.length, faults };
  },
};
