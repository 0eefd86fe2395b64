// Time and memory for each byte of prompts and replies, as the input grows. Replies are recorded from the simulated
// model first, and replayed in a new process for each size.
import assert from "node:assert/strict";
import { problemOf, TASKS } from "./lib/inputs.mjs";
import { probe, repeats } from "./lib/measure.mjs";
import { record } from "./lib/recording.mjs";
import { megabytes, printTable, sum, verdict } from "./lib/report.mjs";

const CASES = [
  ...TASKS.map((task) => [task, "auto", [1, 10, 100]]),
  ["sorting", "got", [1, 10, 100]],
  // Each prompt holds all of the first set, so 100 times the input is 340 MB of text.
  ["set_intersection", "got", [1, 10]],
];
/** For ten times the input, linear cost gives 1 and quadratic 10. The margin is for noise and the processor's caches. */
const TARGET = 1.5;

async function measure(task, method, scale) {
  const { problem, prompts, replies, result } = await record(problemOf(task, method, scale));
  assert.equal(result.status, "done");
  const bytes = sum([...prompts.values(), ...replies.values()].map((text) => Buffer.byteLength(text)));
  const input = { problem, replies: [...replies], answer: result.answer, repeatForMs: repeats(800) };
  // Small runs would stay in code that is not yet optimised, and so flatter the growth.
  const { ms, heap, resident } = probe("replay", input, ["--no-liftoff"]);
  return { replies: replies.size, bytes, ms, resident, timeRate: (ms * 1e6) / bytes, heapRate: heap / bytes };
}

const rows = [["", "replies", "text kB", "ms", "process MB", "ns/byte", "growth", "heap/byte", "growth", "target", ""]];
for (const [task, method, scales] of CASES) {
  let smaller;
  for (const scale of scales) {
    const now = await measure(task, method, scale);
    const growth = smaller ? [now.timeRate / smaller.timeRate, now.heapRate / smaller.heapRate] : [];
    rows.push([
      `${task} ${method} ×${scale}`,
      now.replies,
      (now.bytes / 1000).toFixed(0),
      now.ms.toFixed(1),
      megabytes(now.resident),
      now.timeRate.toFixed(1),
      growth[0]?.toFixed(2),
      now.heapRate.toFixed(2),
      growth[1]?.toFixed(2),
      ...(smaller ? [`≤ ${TARGET}`, verdict(Math.max(...growth) <= TARGET)] : []),
    ]);
    smaller = now;
  }
}
printTable("Time of a replay, and peak WebAssembly heap, for each byte of text. Growth is over the row above.", rows);
