// What `auto` and the paper's methods use on 128 numbers, with the simulated model. It says nothing about a real one.
import { isDeepStrictEqual } from "node:util";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { digits } from "./lib/inputs.mjs";
import { repeats } from "./lib/measure.mjs";
import { printTable } from "./lib/report.mjs";

const SEEDS = repeats(100);
const ERROR_RATE = 0.2;

const totals = {};
for (const method of ["auto", "got", "tot", "io"]) {
  const total = { solved: 0, replies: 0, tokens: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const numbers = digits(128, seed);
    const sorted = numbers.toSorted((a, b) => a - b);
    const model = simulatedModel({ seed, errorRate: ERROR_RATE });
    const { answer, usage } = await solve({ task: "sorting", method, input: { numbers } }, { model });
    if (isDeepStrictEqual(answer, sorted)) total.solved++;
    total.replies += usage.replies;
    total.tokens += usage.promptTokens + usage.completionTokens;
  }
  totals[method] = total;
}

printTable(`Sorting 128 numbers with the simulated model at errorRate ${ERROR_RATE}.`, [
  ["", `solved of ${SEEDS}`, "mean replies", "over auto", "mean tokens"],
  ...Object.entries(totals).map(([method, { solved, replies, tokens }]) => [
    method,
    solved,
    (replies / SEEDS).toFixed(1),
    (replies / totals.auto.replies).toFixed(1),
    (tokens / SEEDS).toFixed(0),
  ]),
]);
