// Wall time over the critical path, for `got` on 128 numbers with a slow model and no limit on concurrency.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { criticalPath, latenciesOf } from "./lib/latencies.mjs";
import { interleaved, milliseconds, repeats } from "./lib/measure.mjs";
import { importPeer } from "./lib/peers.mjs";
import { sortInSequence } from "./lib/plain-sorting.mjs";
import { assertSameWork, recordSorting, sortWithThoughtgraph } from "./lib/recording.mjs";
import { printTable, sum, verdict } from "./lib/report.mjs";

const SEEDS = repeats(6);
const TARGET = 1.05;

const { sortWithStateGraph, sortWithTasks } = await importPeer("langgraph");
const contenders = {
  thoughtgraph: sortWithThoughtgraph,
  "LangGraph.js, StateGraph": sortWithStateGraph,
  "LangGraph.js, tasks": sortWithTasks,
  "one prompt at a time": sortInSequence,
};

const cases = [];
for (let seed = 0; seed < SEEDS; seed++) {
  const recording = await recordSorting(seed);
  for (const sort of Object.values(contenders)) await assertSameWork(sort, recording);
  cases.push({ ...recording, latencies: latenciesOf(recording.replies.keys(), seed) });
}

const times = await interleaved(contenders, SEEDS, (sort, seed) => {
  const { problem, replies, result, latencies } = cases[seed];
  const model = ({ id }) => sleep(latencies.get(id), replies.get(id));
  return milliseconds(async () => assert.deepEqual(await sort(problem.input.numbers, model), result.answer));
});
times["one request at a time (computed)"] = cases.map(({ latencies }) => sum([...latencies.values()]));

const least = sum(cases.map(({ latencies }) => criticalPath(latencies)));
printTable(`Wall time, mean of ${SEEDS} seeds. The critical path is ${(least / SEEDS).toFixed(0)} ms.`, [
  ["", "ms", "over the critical path", "target", ""],
  ...Object.entries(times).map(([name, each]) => [
    name,
    (sum(each) / SEEDS).toFixed(0),
    (sum(each) / least).toFixed(3),
    ...(name === "thoughtgraph" ? [`≤ ${TARGET}`, verdict(sum(each) / least <= TARGET)] : []),
  ]),
]);
