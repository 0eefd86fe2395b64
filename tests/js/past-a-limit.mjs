// node past-a-limit.mjs NAME: goes past one limit, and then solves a small problem.
import { fileURLToPath } from "node:url";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";

const MB = 2 ** 20;
const sorting = (numbers, more) => ({ task: "sorting", input: { numbers }, ...more });
const counting = (text, more) => ({ task: "keyword_counting", input: { text }, ...more });
const nested = (depth, wrap, inner) => Array.from({ length: depth }).reduce(wrap, inner);

function rejection(tg, reply) {
  const run = tg.createRun(sorting([2, 1]));
  run.answer(run.pending()[0].id, reply);
  return run.thoughts().find(({ status }) => status === "rejected").notes[0].message;
}

export const limits = {
  "a text of 33 MB": { says: /input is larger.*32 MB/, pass: (tg) => tg.createRun(counting("a ".repeat(16.5 * MB))) },
  "a text of 400 MB": { says: /32 MB/, pass: (tg) => tg.createRun(counting("a".repeat(400 * MB))) },
  "five million long numbers": { says: /32 MB/, pass: (tg) => tg.createRun(sorting(new Array(5e6).fill(1234567))) },
  "seven million digits, which are 14 MB but too many parts": {
    says: /200,000. Raise options.partSize/,
    megabytes: 1024,
    pass: (tg) => tg.createRun(sorting(new Array(7e6).fill(1))),
  },
  "counting in too many parts": {
    says: /200,000. Raise options.partSize/,
    pass: (tg) => tg.createRun(counting("We saw Peru. ".repeat(250_000), { options: { partSize: 2 } })),
  },
  "a state of 33 MB": {
    says: /state is larger.*32 MB/,
    pass: (tg) => new tg.DocMergePrompter().generatePrompt(1, { documents: ["a".repeat(33 * MB)], method: "io" }),
  },
  "a reply of 9 MB": { says: /8 MB/, pass: (tg) => rejection(tg, "[".repeat(9 * MB)) },
  "a reply of 400 MB": { says: /8 MB/, pass: (tg) => rejection(tg, "[".repeat(400 * MB)) },
  "an input nested 100,000 deep": {
    says: /128/,
    pass: (tg) => tg.createRun(sorting(nested(1e5, (inner) => [inner], []))),
  },
  "a file nested a million deep": { says: /128/, pass: (tg) => tg.openRun("[".repeat(1e6)) },
  "graphs nested 20 deep": {
    says: /limit of 16/,
    pass: (tg) =>
      tg.createRun(sorting([1], { graph: nested(20, (graph) => ({ nodes: [{ id: "a", op: "map", graph }] }), {}) })),
  },
  "a method that needs a million requests": {
    says: /200,000/,
    pass: (tg) => tg.createRun(sorting(new Array(1e6).fill(1), { method: "got" })),
  },
  "a graph that asks for too many requests": {
    says: /200,000/,
    pass(tg) {
      const asks = Array.from({ length: 21 }, (_, i) => ({
        id: `a${i}`,
        op: "generate",
        samples: 10_000,
        after: ["input"],
      }));
      const last = { id: "last", op: "keep_valid", after: asks.map(({ id }) => id) };
      tg.createRun(sorting([1], { method: "io", graph: { nodes: [...asks, last] } }));
    },
  },
  "a graph that loops without asking": {
    says: /limit/,
    megabytes: 1024,
    pass(tg) {
      const loop = (graph) => ({ nodes: [{ id: "a", op: "repeat", until: "right", times: 1000, graph }] });
      tg.createRun(sorting([1], { graph: nested(4, loop, { nodes: [{ id: "a", op: "keep_best_n" }] }) }));
    },
  },
  "opening a saved run of 257 MB": { says: /256 MB/, pass: (tg) => tg.openRun(" ".repeat(257 * MB)) },
  "saving a run of more than 256 MB": {
    says: /256 MB/,
    megabytes: 1024,
    pass(tg) {
      const run = tg.createRun(
        sorting([1], { method: "io", graph: { nodes: [{ id: "a", op: "generate", samples: 34 }] } }),
      );
      for (const { id } of run.pending()) run.answer(id, { text: id.padEnd(8 * MB, "x"), truncated: true });
      run.save();
    },
  },
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  let refusal;
  try {
    refusal = limits[process.argv[2]].pass(await load());
  } catch (error) {
    if (error.name !== "ThoughtGraphError") throw error;
    refusal = error.message;
  }
  const { answer } = await solve(sorting([3, 1, 2]), { model: simulatedModel() });
  console.log(JSON.stringify({ refusal, afterwards: answer }));
}
