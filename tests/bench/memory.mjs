// Memory over many runs in one process, and in one large run.
import assert from "node:assert/strict";
import { solve } from "thoughtgraph";
import { bytesWritten, loadWatched } from "./lib/footprint.mjs";
import { digits, problemOf, TASKS } from "./lib/inputs.mjs";
import { probe, repeats } from "./lib/measure.mjs";
import { record, replaying } from "./lib/recording.mjs";
import { megabytes, printTable, verdict } from "./lib/report.mjs";

const STAGES = 5;
const RUNS_IN_STAGE = repeats(2000);
/** Over the 8,000 runs after the first stage, a leak of 125 bytes a run passes this. */
const FLAT_BYTES = 1e6;
/** `got` makes 21 thoughts for each 16 numbers. */
const NUMBERS = 16 * repeats(2400);
const TARGET_BYTES = 300e6;

async function manyRuns() {
  const { memory } = await loadWatched();
  const problems = [...TASKS.map((task) => problemOf(task, "auto", 1)), problemOf("sorting", "got", 32 / 128)];
  const recordings = await Promise.all(problems.map((problem) => record(problem)));
  const rows = [["after", "process MB", "JavaScript MB", "WebAssembly MB", "growth of both", "target", ""]];
  let first;
  for (let stage = 1; stage <= STAGES; stage++) {
    for (let run = 0; run < RUNS_IN_STAGE; run++) {
      const { problem, replies } = recordings[run % recordings.length];
      assert.equal((await solve(problem, { model: replaying(replies) })).status, "done");
    }
    globalThis.gc();
    const { rss, heapUsed } = process.memoryUsage();
    const wasm = bytesWritten(memory);
    first ??= heapUsed + wasm;
    const growth = heapUsed + wasm - first;
    const judged = stage === STAGES ? [`< ${megabytes(FLAT_BYTES)} MB`, verdict(growth < FLAT_BYTES)] : [];
    rows.push([`${stage * RUNS_IN_STAGE} runs`, ...[rss, heapUsed, wasm, growth].map(megabytes), ...judged]);
  }
  printTable("Runs in one process: each task with `auto`, and `got` on 32 numbers, in turn.", rows);
}

function largeRun() {
  const problem = { task: "sorting", method: "got", input: { numbers: digits(NUMBERS) } };
  const { stages, thoughts, savedBytes } = probe("large-run", problem);
  const title = `One run of ${thoughts} thoughts: \`got\` on ${NUMBERS} numbers, saved in ${megabytes(savedBytes)} MB.`;
  printTable(title, [
    ["after", "ms", "WebAssembly MB", "peak process MB", "target", ""],
    ...stages.map(({ name, ms, wasm, resident }) => [
      name,
      ms.toFixed(0),
      megabytes(wasm),
      megabytes(resident),
      `< ${TARGET_BYTES / 1e6} MB`,
      verdict(resident < TARGET_BYTES),
    ]),
  ]);
}

await manyRuns();
largeRun();
