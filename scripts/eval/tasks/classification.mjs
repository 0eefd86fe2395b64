import { createHash } from "node:crypto";
import { readTable } from "thoughtgraph/files";
import { Failure } from "../../lib/process.mjs";
import { readBytes } from "../jsonl.mjs";

/** @typedef {import("thoughtgraph").Tasks["classification"]} Classification */

const itemsInRow = 60;

/** @param {Classification["input"]["labels"]} labels */
const namesOf = (labels) => (Array.isArray(labels) ? labels : Object.keys(labels));

/** @param {string} text */
const plain = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `.replace(/ +/g, " ");

/** @param {unknown} label */
const keyOf = (label) => JSON.stringify([label ?? []].flat().sort());

/** @type {import("../task.mjs").Task<Classification["input"], Classification["answer"]>} */
export default {
  figure: "wrong labels",
  meaning: "items with another label than the expected one, or with none. The plain way is one prompt for each item",
  unit: "items",
  maxTokens: 1024,
  empty: [],

  // A table of a text and its label, in an order that is shuffled but always the same.
  async readData(path) {
    const { columns, rows } = await readTable(readBytes(path));
    if (columns.length !== 2) throw new Failure(`${path} must have two columns: a text, and its label.`);
    const labels = [...new Set(rows.map(([, label]) => label))].sort();
    const shuffled = rows
      .map(([text, label], place) => ({ text, label, lot: createHash("sha256").update(String(place)).digest("hex") }))
      .sort((a, b) => (a.lot < b.lot ? -1 : 1));
    return Array.from({ length: Math.ceil(rows.length / itemsInRow) }, (_, row) => {
      const some = shuffled.slice(row * itemsInRow, (row + 1) * itemsInRow);
      const input = { items: some.map(({ text }) => text), labels };
      return { id: String(row), input, expected: some.map(({ label }) => label) };
    });
  },

  checkLabel({ input, expected }) {
    if (!Array.isArray(expected) || expected.length !== input.items.length)
      return "expected must have a label for each item";
  },

  plainParts: (input) => input.items.map((item) => ({ ...input, items: [item] })),

  plainPrompt({ items: [item], labels, question, multiple }) {
    const listed = Array.isArray(labels) ? labels : Object.entries(labels).map((pair) => pair.join(": "));
    return (
      `Labels:\n${listed.join("\n")}\n\nText: ${typeof item === "string" ? item : JSON.stringify(item)}\n\n` +
      `${question ?? "Label the text."} Reply with only ${multiple ? "all the labels that apply" : "the label that fits best"}.`
    );
  },

  readPlain(reply, { labels, multiple }) {
    const named = namesOf(labels).filter((label) => plain(reply).includes(plain(label)));
    return [multiple ? named : (named.sort((a, b) => b.length - a.length)[0] ?? null)];
  },

  grade(answer, { input, expected }) {
    const wrong = expected.flatMap((label, item) => (keyOf(answer[item]) === keyOf(label) ? [] : [item]));
    const unlabelled = wrong.filter((item) => (answer[item] ?? null) === null).length;
    return {
      errors: wrong.length,
      kinds: { "another label": wrong.length - unlabelled, "no label": unlabelled },
      outOf: input.items.length,
      faults: wrong.length > 0 ? [wrong.map((item) => `${answer[item]} for ${expected[item]}`).join(", ")] : [],
    };
  },

  scores: ({ errors, outOf }) => ({ accuracy: 1 - errors / outOf }),
};
