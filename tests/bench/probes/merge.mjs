// The processor time and peak memory of one merge, in a new process. The simulated model's own time is left out.
import { readFileSync } from "node:fs";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { peakResidentBytes } from "../lib/footprint.mjs";
import { twoVersions, unrelated } from "../lib/long-contracts.mjs";

const { method, kind, bytes } = JSON.parse(readFileSync(0, "utf8"));
const documents = { twoVersions, unrelated }[kind](bytes / 2, 1);
const simulated = simulatedModel();
await load();

function seconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let inModel = 0;
async function model(request) {
  const start = seconds();
  const reply = await simulated(request);
  inModel += seconds() - start;
  return reply;
}

const start = seconds();
// One request at a time, or the model's time would hold some of the run's.
const { status, usage } = await solve({ task: "doc_merge", method, input: { documents } }, { model, concurrency: 1 });
const spent = seconds() - start - inModel;
console.log(JSON.stringify({ status, seconds: spent, peak: peakResidentBytes(), usage }));
