// The engine's own time for `got` on 128 numbers: 151 recorded replies, each given at once.
import { interleaved, milliseconds, repeats } from "./lib/measure.mjs";
import { importPeer } from "./lib/peers.mjs";
import { sortWithPromises } from "./lib/plain-sorting.mjs";
import { assertSameWork, recordSorting, replaying, sortWithThoughtgraph } from "./lib/recording.mjs";
import { median, printTable, verdict } from "./lib/report.mjs";

const RUNS = repeats(400);
const TARGET = 5;

const { sortWithStateGraph, sortWithTasks } = await importPeer("langgraph");
const contenders = {
  thoughtgraph: sortWithThoughtgraph,
  "LangGraph.js, StateGraph": sortWithStateGraph,
  "LangGraph.js, tasks": sortWithTasks,
  "bare promises, no library": sortWithPromises,
};

const recordings = await Promise.all([0, 1, 2, 3, 4].map(recordSorting));
for (const recording of recordings) {
  for (const sort of Object.values(contenders)) await assertSameWork(sort, recording);
}

function timeOneRun(sort, round) {
  const { problem, replies } = recordings[round % recordings.length];
  return milliseconds(() => sort(problem.input.numbers, replaying(replies)));
}
await interleaved(contenders, RUNS / 4, timeOneRun);
const times = await interleaved(contenders, RUNS, timeOneRun);

printTable(`Engine time, median of ${RUNS} runs after a warm-up.`, [
  ["", "ms", "over thoughtgraph", "target", ""],
  ...Object.entries(times).map(([name, each]) => {
    const ratio = median(each) / median(times.thoughtgraph);
    const judged = name.startsWith("LangGraph.js") ? [`≥ ${TARGET}`, verdict(ratio >= TARGET)] : [];
    return [name, median(each).toFixed(2), ratio.toFixed(2), ...judged];
  }),
]);
