// The time and the peak memory of one classification or extraction, with the simulated model in the same process.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { peakResidentBytes } from "../lib/footprint.mjs";
import { milliseconds } from "../lib/measure.mjs";

const { problem, answer } = JSON.parse(readFileSync(0, "utf8"));
await load();
let result;
const ms = await milliseconds(async () => {
  result = await solve(problem, { model: simulatedModel() });
});
const resident = peakResidentBytes();
assert.equal(result.status, "done");
assert.deepEqual(result.answer, answer);
console.log(JSON.stringify({ ms, resident, replies: result.usage.replies }));
