// The peak memory of the process after each stage of one large run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { bytesWritten, loadWatched, peakResidentBytes } from "../lib/footprint.mjs";
import { milliseconds } from "../lib/measure.mjs";

const { tg, memory } = await loadWatched();
const run = tg.createRun(JSON.parse(readFileSync(0, "utf8")));
const stages = [];
let thoughts;
let saved;

async function stage(name, action) {
  const ms = await milliseconds(action);
  stages.push({ name, ms, wasm: bytesWritten(memory), resident: peakResidentBytes() });
}

await stage("solve", async () => assert.equal((await solve(run, { model: simulatedModel() })).status, "done"));
await stage("thoughts()", () => {
  thoughts = run.thoughts();
});
await stage("save()", () => {
  saved = run.save();
});
console.log(JSON.stringify({ stages, thoughts: thoughts.length, savedBytes: Buffer.byteLength(saved) }));
