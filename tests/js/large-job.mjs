// node large-job.mjs NAME [JOURNAL]: solves a job that is large, or too large, and prints how it ended.
import { solve, ThoughtGraphError } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";
import { simulatedModel } from "thoughtgraph/testing";
import { digits, range } from "./problems.mjs";

const MB = 2 ** 20;
const sampling = (samples) => ({
  task: "sorting",
  method: "io",
  input: { numbers: [1] },
  graph: { nodes: [{ id: "a", op: "generate", samples }] },
});
const wordy = (id, size) => ({ text: `${id} `.padEnd(size, "x"), truncated: true });

const jobs = {
  "a 402 past the size of a saved run": {
    problem: () => sampling(40),
    options: { concurrency: 1 },
    reply({ id }, count) {
      if (count === 34) throw new ThoughtGraphError("quota_exhausted", "No credit");
      return wordy(id, 8 * MB);
    },
  },
  "a budget past the size of a saved run": {
    problem: () => sampling(40),
    options: { concurrency: 1, budget: { replies: 34 } },
    reply: ({ id }) => wordy(id, 8 * MB),
  },
  "replies that fill the memory": { problem: () => sampling(5000), reply: ({ id }) => wordy(id, 50_000) },
  "thoughts that fill the memory": {
    problem: () => ({ task: "sorting", method: "got", input: { numbers: digits(32_000) } }),
    reply: simulatedModel(),
  },
  "orders that share a line": {
    problem: () => ({
      task: "doc_merge",
      input: { documents: range(12_000).map((i) => `Order ${i} is for ${i + 7} bolts.\n\nPayment is due in 30 days.`) },
    }),
    reply: simulatedModel(),
  },
};

const { problem, options, reply } = jobs[process.argv[2]];
const paid = [];
const model = async (request) => {
  const given = await reply(request, paid.length);
  paid.push(request.id);
  return given;
};
const journal = process.argv[3] && fileJournal(process.argv[3]);
const { status, notes, code, message, saved, replies } = await solve(problem(), { model, journal, ...options }).catch(
  (error) => error,
);
const inSaved = saved && JSON.parse(saved).replies.map(({ id }) => id);
const [inReplies, codes] = [replies?.map(({ id }) => id), notes?.map((note) => note.code)];
console.log(JSON.stringify({ status, codes, code, message, paid, inSaved, inReplies }));
