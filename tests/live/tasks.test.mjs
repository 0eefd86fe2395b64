// The model may be wrong, but the run must say so. Answers are checked here, by code that shares nothing with the core.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { liveModel, record } from "./harness.mjs";

const tg = await load();

const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const lowerKeys = (counts) => Object.fromEntries(Object.entries(counts).map(([term, n]) => [term.toLowerCase(), n]));

function countsOf(terms, text) {
  const mentions = (term) => text.match(new RegExp(`\\b${term.replace(/\W/g, "\\$&")}\\b`, "gi"))?.length ?? 0;
  return Object.fromEntries(terms.map((term) => [term, mentions(term)]).filter(([, count]) => count > 0));
}

const figuresIn = (text) => new Set(text.replace(/^\d+\. /gm, "").match(/\d+/g));

/** Whether an answer has no fault that code can see. */
const passes = {
  sorting: ({ numbers }, answer) => isDeepStrictEqual(answer, ascending(numbers)),
  set_intersection: ({ set1, set2 }, answer) =>
    isDeepStrictEqual(answer, ascending(set1.filter((number) => set2.includes(number)))),
  // Without keywords, code cannot know that a term was overlooked, or that it is off the subject.
  keyword_counting: ({ text, keywords }, answer) =>
    isDeepStrictEqual(lowerKeys(answer), lowerKeys(countsOf(keywords ?? Object.keys(answer), text))),
  doc_merge: ({ documents }, answer) => isDeepStrictEqual(figuresIn(answer), figuresIn(documents.join(" "))),
  // Code cannot know the right order.
  ranking: ({ items, top = items.length }, answer) =>
    new Set(answer).size === top && answer.length === top && answer.every((item) => items.includes(item)),
};

const numbers = [7, 3, 9, 1, 3, 5];
const twoParts = [...numbers, 8, 0, 2, 6, 4, 4, 9, 1, 0, 7, 5, 2];
const sets = { set1: [4, 12, 7, 20, 33], set2: [7, 5, 33, 16] };
const text = "Tea from Kenya sells well in Peru. My aunt was born in Kenya.";
const keywords = ["Kenya", "Peru", "Japan"];
const documents = [
  "Rent is $900 a month. Pets are not allowed.",
  "Rent is $900 a month. The lease runs for 18 months.",
];
const items = ["a mouse", "an elephant", "a dog", "an ant"];

const problems = [
  ["sorting", "auto", { numbers: [8, 2, 5, 1] }, { partSize: 2 }],
  ["sorting", "cot", { numbers }],
  ["sorting", "got", { numbers: twoParts }],
  ["set_intersection", "auto", sets],
  ["set_intersection", "io", sets],
  ["set_intersection", "got", sets],
  ["keyword_counting", "auto", { text }],
  ["keyword_counting", "io", { text, keywords }],
  ["keyword_counting", "gotx", { text }],
  ["ranking", "auto", { items, criterion: "the largest animal first" }],
  ["ranking", "auto", { items, criterion: "the smallest animal first", top: 1 }],
  ["doc_merge", "auto", { documents }],
  ["doc_merge", "io", { documents }],
  ["doc_merge", "got2", { documents }],
];

/** The result beside what was read from each reply, for whoever reads the transcript. */
function recordOutcome(t, run, { status, answer, notes }) {
  const readings = run
    .thoughts()
    .filter((thought) => thought.requestId)
    .map(({ requestId, status, state, notes }) => {
      const read = state && (state.current || state.sub_text || state.subset);
      return [requestId, status, JSON.stringify(read), ...notes.map((note) => note.code)].join(" ");
    });
  const outcome = `${status} ${JSON.stringify(answer)}`;
  record(`${t.name} | result`, [...readings, outcome, ...notes.map((note) => note.message)].join("\n"));
  t.diagnostic(outcome);
}

for (const [task, method, input, options] of problems) {
  test(`${task} by ${method}${input.top ? ", top 1," : ""} runs to an end, and is done only if its answer passes`, async (t) => {
    const model = liveModel(t);
    const run = tg.createRun({ task, method, input, options: { samples: 1, tries: 1, retries: 1, ...options } });
    t.after(() => run.dispose());
    const result = await solve(run, { model, concurrency: 1, budget: { replies: 30 } });
    recordOutcome(t, run, result);

    assert.match(result.status, /^(done|incomplete)$/);
    if (result.status === "done") assert.ok(passes[task](input, result.answer), "a wrong answer ended done");
    else assert.ok(result.notes.length > 0, "an incomplete run says what is wrong");

    const total = (key) => model.replies.reduce((sum, reply) => sum + reply.usage[key], 0);
    assert.ok(model.replies.length > 0);
    assert.deepEqual(result.usage, {
      replies: model.replies.length,
      promptTokens: total("promptTokens"),
      completionTokens: total("completionTokens"),
      cost: 0,
    });
  });
}

// So small a model seldom gets as far as a merge by itself.
for (const [task, input] of [
  ["sorting", { numbers: twoParts }],
  ["set_intersection", { set1: [3, 17, 40], set2: Array.from({ length: 18 }, (_, i) => i) }],
]) {
  test(`${task} with simulated parts and a live merge is done exactly if the model got it right`, async (t) => {
    const live = liveModel(t, { maxTokens: 80 });
    const simulated = simulatedModel({ seed: 1, errorRate: 0 });
    const run = tg.createRun({ task, method: "got", input, options: { samples: 1, retries: 1 } });
    t.after(() => run.dispose());
    const isMerge = ({ id }) => run.requests().some((request) => request.id === id && request.kind === "aggregate");
    const isPastParts = (request) => isMerge(request) || live.replies.length > 0;
    const result = await solve(run, { model: (request) => (isPastParts(request) ? live : simulated)(request) });
    recordOutcome(t, run, result);

    assert.ok(live.replies.length > 0);
    // Where no merge can be read, code makes it so that nothing is lost, but the run is not done.
    const merges = run.thoughts().filter(({ operation, requestId }) => operation === "aggregate" && requestId);
    const wasMerged = merges.some(({ status }) => status !== "rejected");
    assert.equal(result.status, wasMerged && passes[task](input, result.answer) ? "done" : "incomplete");
  });
}

test("replies that are all cut off leave a run incomplete, and are named as the reason", async (t) => {
  const model = liveModel(t, { maxTokens: 3 });
  const run = tg.createRun({ task: "sorting", method: "io", input: { numbers }, options: { retries: 1 } });
  t.after(() => run.dispose());
  const result = await solve(run, { model });
  recordOutcome(t, run, result);

  assert.equal(result.status, "incomplete");
  const made = run.thoughts().filter((thought) => thought.requestId);
  assert.equal(made.length, 2);
  for (const { status, notes } of made) {
    assert.equal(status, "rejected");
    assert.ok(notes.some((note) => note.code === "truncated"));
  }
});

test("a run that its budget stopped goes on from the saved text, and asks nothing twice", async (t) => {
  const model = liveModel(t);
  const asked = [];
  const onEvent = (event) => event.type === "request" && asked.push(event.id);
  const problem = { task: "sorting", method: "tot", input: { numbers }, options: { samples: 2, retries: 0 } };
  const stopped = await solve(problem, { model, onEvent, budget: { replies: 1 } });
  assert.equal(stopped.status, "waiting");

  const run = tg.openRun(stopped.saved);
  t.after(() => run.dispose());
  const result = await solve(run, { model, onEvent });
  recordOutcome(t, run, result);
  assert.equal(result.status, passes.sorting({ numbers }, result.answer) ? "done" : "incomplete");
  assert.ok(asked.length > 1);
  assert.deepEqual(asked, [...new Set(asked)]);
});
