// The peak memory and the time of one problem, with recorded replies.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { solve } from "thoughtgraph";
import { bytesWritten, loadWatched, peakResidentBytes } from "../lib/footprint.mjs";
import { milliseconds } from "../lib/measure.mjs";
import { replaying } from "../lib/recording.mjs";

const { problem, replies, answer, repeatForMs } = JSON.parse(readFileSync(0, "utf8"));
const options = { model: replaying(new Map(replies)) };
const { memory } = await loadWatched();

const idle = bytesWritten(memory);
assert.deepEqual((await solve(problem, options)).answer, answer);
const resident = peakResidentBytes();
const heap = bytesWritten(memory) - idle;

let ms = Number.POSITIVE_INFINITY;
const end = performance.now() + repeatForMs;
do ms = Math.min(ms, await milliseconds(() => solve(problem, options)));
while (performance.now() < end);
console.log(JSON.stringify({ ms, heap, resident }));
