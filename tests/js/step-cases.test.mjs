import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load, ThoughtGraphError } from "thoughtgraph";
import { readCases } from "./cases.mjs";

const tg = await load();
const rounded = (value) => JSON.parse(JSON.stringify(value, (_, x) => (typeof x === "number" ? +x.toFixed(9) : x)));

function runRow(row, reading) {
  const notes = [];
  const args = structuredClone(row.args);
  const call = () =>
    new tg[row.prompter ?? row.parser]({ reading, onNote: (note) => notes.push(note.code) })[row.method](...args);
  if (row.throws) {
    assert.throws(call, (error) => error instanceof ThoughtGraphError && error.message.includes(row.throws));
    return;
  }
  const got = call();
  assert.deepEqual(args, row.args, "the arguments are unchanged");
  if ("expected" in row) assert.deepEqual(rounded(got), rounded(row.expected));
  for (const part of row.includes ?? []) assert.ok(got.includes(part), `${part} is in:\n${got}`);
  for (const part of row.excludes ?? []) assert.ok(!got.includes(part), `${part} is not in:\n${got}`);
  if (row.notes) assert.deepEqual(notes, row.notes);
}

const tables = {
  "usage.jsonl": ["strict", "tolerant"],
  "steps.jsonl": ["strict", "tolerant"],
  "strict.jsonl": ["strict"],
};

for (const [table, readings] of Object.entries(tables)) {
  describe(table, () => {
    for (const [index, row] of readCases(table).entries()) {
      test(`line ${index + 1}: ${row.about ?? row.method}`, () => {
        for (const reading of readings) runRow(row, reading);
      });
    }
  });
}
