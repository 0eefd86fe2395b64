// Counts the paper's texts with the faultless simulated model, and opens graphs that the paper's code saved.
// Usage: node scripts/check-paper-data.mjs DATA_FOLDER
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../dist/files/index.js";
import { load, solve } from "../dist/index.js";
import { simulatedModel } from "../dist/testing.js";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds paper/countries.csv and output-graphs/");

const { rows } = await readTable(readFileSync(join(folder, "paper/countries.csv")));
for (const [id, text, countries] of rows) {
  /** @type {Record<string, number>} */
  const expected = {};
  for (const name of countries.slice(1, -1).split(", ")) expected[name] = (expected[name] ?? 0) + 1;
  const { status, answer } = await solve({ task: "keyword_counting", input: { text } }, { model: simulatedModel() });
  assert.deepEqual({ id, status, answer }, { id, status: "done", answer: expected });
}
console.log(`${rows.length} texts counted exactly (simulated model)`);

const tg = await load();
for (const name of readdirSync(join(folder, "output-graphs"))) {
  const text = readFileSync(join(folder, "output-graphs", name), "utf8");
  const states = JSON.parse(text).flatMap((/** @type {{ thoughts?: object[] }} */ entry) => entry.thoughts ?? []);
  assert.deepEqual(
    tg.openReferenceGraph(text).thoughts.map((thought) => thought.state),
    states,
  );
  console.log(`${name} opens with all its ${states.length} thoughts`);
}
