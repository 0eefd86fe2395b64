// The peak memory and the time of one problem, with recorded replies.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { solve } from "thoughtgraph";
import { bytesWritten, loadWatched, peakResidentBytes } from "../lib/footprint.mjs";
import { replaying } from "../lib/recording.mjs";

const BATCH_MS = 100;

const { problem, replies, answer, repeatForMs } = JSON.parse(readFileSync(0, "utf8"));
const options = { model: replaying(new Map(replies)) };
const { memory } = await loadWatched();

const idle = bytesWritten(memory);
assert.deepEqual((await solve(problem, options)).answer, answer);
const resident = peakResidentBytes();
const heap = bytesWritten(memory) - idle;

/** The clock counts other programs too, and processor time the compiler's threads, so the lesser is nearer the truth. */
async function timeBatch() {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  let runs = 0;
  for (; performance.now() - start < BATCH_MS; runs++) await solve(problem, options);
  const { user, system } = process.cpuUsage(usage);
  return Math.min(performance.now() - start, (user + system) / 1000) / runs;
}

let ms = Number.POSITIVE_INFINITY;
const end = performance.now() + repeatForMs;
do ms = Math.min(ms, await timeBatch());
while (performance.now() < end);
console.log(JSON.stringify({ ms, heap, resident }));
