// From the import to the first prompt of `got` on 128 numbers, each time in a new process. Node's own start is left out.
import assert from "node:assert/strict";
import { digits } from "./lib/inputs.mjs";
import { interleaved, probe, repeats } from "./lib/measure.mjs";
import { preparePeers } from "./lib/peers.mjs";
import { median, printTable, verdict } from "./lib/report.mjs";

const PROCESSES = repeats(15);
const TARGET_MS = 50;

preparePeers();
const prompts = new Set();
const times = await interleaved({ ours: "thoughtgraph", peer: "langgraph" }, PROCESSES, (library) => {
  const { ms, prompt } = probe("first-prompt", { library, numbers: digits(128) });
  prompts.add(prompt);
  return ms;
});
assert.equal(prompts.size, 1);

const [ours, peer] = [median(times.ours), median(times.peer)];
printTable(`Import to first prompt, median of ${PROCESSES} processes.`, [
  ["", "ms", "over thoughtgraph", "target", ""],
  ["thoughtgraph", ours.toFixed(0), "1.0", `≤ ${TARGET_MS} ms`, verdict(ours <= TARGET_MS)],
  ["LangGraph.js", peer.toFixed(0), (peer / ours).toFixed(1), "> 1", verdict(ours < peer)],
]);
