import { load } from "thoughtgraph";
import { readContracts } from "../kleister.mjs";

/** @typedef {import("thoughtgraph").Tasks["extraction"]} Extraction */
/** @typedef {Record<string, unknown>[]} Rows */

const tg = await load();

/**
 * Each value with its place, without case or punctuation. An expected key "a + b" joins two fields into one value.
 * @param {Rows} rows
 * @param {string[]} keys
 * @param {boolean} isByRow
 */
function valuesOf(rows, keys, isByRow) {
  return rows.flatMap((row, place) =>
    keys.flatMap((key) => {
      const parts = key in row ? [row[key]] : key.split(" + ").map((field) => row[field]);
      const values = parts.length === 1 ? [parts[0] ?? []].flat() : parts.every(Boolean) ? [parts.join(" ")] : [];
      const plain = values.map((value) =>
        String(value)
          .toLowerCase()
          .replace(/[^\p{L}\p{N}.]|\.(?!\d)/gu, ""),
      );
      return [...new Set(plain)].map((value) => `${isByRow && rows.length > 1 ? `${place} ` : ""}${key}=${value}`);
    }),
  );
}

/**
 * @param {string[]} values
 * @param {string[]} others
 */
function without(values, others) {
  const left = [...values];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}

/** @type {import("../task.mjs").Task<Extraction["input"], Rows>} */
export default {
  figure: "wrong values",
  meaning: "expected values that are missed, and values that are not expected. Case and punctuation do not count",
  unit: "values",
  maxTokens: 1024,
  empty: [],
  readData: readContracts,

  checkLabel({ expected }) {
    if (!Array.isArray(expected)) return "expected must list the right rows";
  },

  plainParts: (input) => input.documents.map((document) => ({ ...input, documents: [document] })),

  plainPrompt: ({ documents: [document], schema, each }) =>
    `${typeof document === "string" ? document : document.text}\n\nFrom the text above, give ` +
    `${each ? `a JSON array with an object for each ${each}` : "one JSON object"}, by this schema. Use null for what ` +
    `the text does not state. Reply with only the JSON.\n${JSON.stringify(schema)}`,

  readPlain(reply) {
    const { value } = tg.readJson(reply);
    return value === undefined ? undefined : [value].flat().map(Object);
  },

  grade(answer, { input, expected }) {
    const keys = [...new Set(expected.flatMap(Object.keys))];
    const [given, wanted] = [answer, expected].map((rows) => valuesOf(rows, keys, !input.each));
    const [missed, extra] = [without(wanted, given), without(given, wanted)];
    return {
      errors: missed.length + extra.length,
      kinds: { missed: missed.length, extra: extra.length },
      outOf: wanted.length,
      faults: [...missed.map((value) => `missed ${value}`), ...extra.map((value) => `extra ${value}`)],
    };
  },

  scores({ outOf, kinds: { missed, extra } }) {
    const right = outOf - missed;
    return {
      precision: right / (right + extra),
      recall: right / outOf,
      F1: (2 * right) / (2 * right + missed + extra),
    };
  },
};
