// Wall time over the critical path, for `got` on 128 numbers with a slow model and no limit on concurrency.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "./lib/inputs.mjs";
import { interleaved, milliseconds, repeats } from "./lib/measure.mjs";
import { importPeer } from "./lib/peers.mjs";
import { sortInSequence } from "./lib/plain-sorting.mjs";
import { assertSameWork, recordSorting, sortWithThoughtgraph } from "./lib/recording.mjs";
import { printTable, sum, verdict } from "./lib/report.mjs";

const SEEDS = repeats(6);
const MEDIAN_MS = 40;
const SIGMA = 0.7;
const TARGET = 1.05;

/** Log-normal, in the whole milliseconds that timers keep. */
function latenciesOf(ids, seed) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return new Map([...ids].sort().map((id) => [id, Math.round(MEDIAN_MS * Math.exp(SIGMA * normal()))]));
}

/** The least time that the graph allows: a step takes as long as its slowest sample, and a merge needs both halves. */
function criticalPath(latencies) {
  const step = (name) => Math.max(...[...latencies].filter(([id]) => id.startsWith(`${name}#`)).map(([, ms]) => ms));
  const finish = (first, count) => {
    if (count === 1) return step(`parts[${first}]/sort`);
    const place = `merges[${first}-${first + count - 1}]`;
    const halves = Math.max(finish(first, count / 2), finish(first + count / 2, count / 2));
    return halves + step(`${place}/merge`) + step(`${place}/refine`);
  };
  return step("split") + finish(0, 8);
}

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
