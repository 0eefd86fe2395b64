import assert from "node:assert/strict";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { digits } from "./inputs.mjs";

/** Solves a problem with the simulated model, and keeps each request's prompt and reply by its id. */
export async function record(problem, model = simulatedModel()) {
  const prompts = new Map();
  const replies = new Map();
  const result = await solve(problem, {
    async model(request) {
      const { text } = await model(request);
      prompts.set(request.id, request.prompt);
      replies.set(request.id, text);
      return text;
    },
  });
  return { problem, prompts, replies, result };
}

/** A model that gives recorded replies at once. */
export const replaying =
  (replies) =>
  async ({ id }) =>
    replies.get(id);

/** `got` on 128 digits. The model makes mistakes, so that scores matter, but not in the split, which would add requests. */
export async function recordSorting(seed) {
  const [faultless, faulty] = [simulatedModel(), simulatedModel({ seed, errorRate: 0.1 })];
  const problem = { task: "sorting", method: "got", input: { numbers: digits(128, seed) } };
  const recording = await record(problem, (request) => (request.id.startsWith("split") ? faultless : faulty)(request));
  assert.equal(recording.replies.size, 151);
  return recording;
}

export async function sortWithThoughtgraph(numbers, model) {
  const problem = { task: "sorting", method: "got", input: { numbers } };
  return (await solve(problem, { model, concurrency: Number.POSITIVE_INFINITY })).answer;
}

/** Throws unless `sort` asks exactly the recorded prompts and gives the recorded answer. */
export async function assertSameWork(sort, { problem, prompts, replies, result }) {
  const asked = [];
  const answer = await sort(problem.input.numbers, async ({ id, prompt }) => {
    asked.push([id, prompt]);
    return replies.get(id);
  });
  assert.equal(asked.length, prompts.size);
  assert.deepEqual(new Map(asked), prompts);
  assert.deepEqual(answer, result.answer);
}
