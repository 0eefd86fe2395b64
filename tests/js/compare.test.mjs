import assert from "node:assert/strict";
import { test } from "node:test";
import { ThoughtGraphError } from "thoughtgraph";
import { compare, generateProblems } from "thoughtgraph/compare";
import { simulatedModel } from "thoughtgraph/testing";
import { recording, repliesOf, sloppy } from "./compare-helpers.mjs";

const problems = generateProblems("sorting", { count: 3, size: 40 });
const methods = ["io", "got", "auto"];
const whole = await compare({ problems, methods, model: sloppy });

for (const task of ["sorting", "set_intersection", "keyword_counting", "doc_merge", "ranking"]) {
  test(`${task}: a faultless model solves generated problems, and a careless one does not`, async () => {
    const options = { problems: generateProblems(task, { count: 3, size: 48 }), methods: ["io", "auto"] };
    const faultless = await compare({ ...options, model: simulatedModel() });
    assert.deepEqual(
      faultless.rows.map(({ status, error }) => [status, error]),
      Array(6).fill(["done", 0]),
    );
    const [careless] = (await compare({ ...options, methods: ["io"], model: simulatedModel({ errorRate: 1 }) }))
      .summary;
    assert.ok(careless.meanError > 0 && careless.solved < 3, JSON.stringify(careless));
  });
}

/** A prompt numbers the items in an order of its own. */
const ranking = (order) => (prompt) => `[${[...order].map((item) => prompt.match(`\\[(\\d)\\] ${item}\n`)[1])}]`;
const ranked = {
  task: "ranking",
  input: { items: ["a", "b", "c", "d"], criterion: "best" },
  expected: ["d", "c", "b", "a"],
};
for (const [name, problem, reply, error] of [
  ["a missing, an extra and a misplaced number", { task: "sorting", input: { numbers: [3, 1, 2] } }, "[3, 1, 7]", 3],
  [
    "a missing and an extra element",
    { task: "set_intersection", input: { set1: [1, 2, 3], set2: [2, 3, 4] } },
    "[2, 4]",
    2,
  ],
  [
    "counts against expected ones",
    { task: "keyword_counting", input: { text: "Peru, Peru, Oman" }, expected: { Peru: 2, Oman: 1 } },
    '{"peru": 4}',
    3,
  ],
  [
    "counts against keywords",
    { task: "keyword_counting", input: { text: "Peru, Peru, Oman", keywords: ["Peru"] } },
    '{"Peru": 1}',
    1,
  ],
  [
    "a lost figure",
    { task: "doc_merge", input: { documents: ["The fee is 40 euros.", "The room holds 12 people."] } },
    "<Merged>The fee is 40 euros. The room holds people.</Merged>",
    1,
  ],
  ["pairs out of order", ranked, ranking("dacb"), 2],
  ["a wrong winner", { ...ranked, input: { ...ranked.input, top: 1 } }, ranking("cdba"), 3],
]) {
  test(`the error of ${name}`, async () => {
    const { rows } = await compare({
      problems: [problem],
      methods: ["io"],
      model: async ({ prompt }) => (typeof reply === "string" ? reply : reply(prompt)),
    });
    assert.deepEqual([rows[0].error, rows[0].solved], [error, false]);
  });
}

test("the expected answer changes the grade and nothing else", async () => {
  const [problem] = generateProblems("keyword_counting", { count: 1, size: 12 });
  const runWith = async (expected) => {
    const { asked, model } = recording();
    const { rows } = await compare({ problems: [{ ...problem, expected }], methods: ["tot2"], model });
    return { prompts: asked.map(({ prompt }) => prompt).sort(), error: rows[0].error };
  };
  const right = await runWith(problem.expected);
  const wrong = await runWith({ ...problem.expected, Atlantis: 50 });
  assert.deepEqual(wrong.prompts, right.prompts);
  assert.equal(wrong.error, right.error + 50);
});

test("a failed run is counted as an empty answer, and goes on when resumed", async () => {
  const options = { problems, methods: ["io"] };
  const failing = async (request) => {
    if (request.id.startsWith("1/")) throw new ThoughtGraphError("prompt_too_long", "Too long.");
    return simulatedModel()(request);
  };
  const { status, rows, summary, saved } = await compare({ ...options, model: failing });
  assert.deepEqual([status, rows[1].status, rows[1].error, rows[1].message], ["done", "failed", 40, "Too long."]);
  const { runs, solved, failed, meanError, medianError } = summary[0];
  assert.deepEqual([runs, solved, failed, meanError, medianError], [3, 2, 1, 40 / 3, 0]);

  const { asked, model } = recording(simulatedModel());
  assert.equal((await compare({ ...options, model, saved })).summary[0].solved, 3);
  assert.equal(asked.length, 1);
});

test("a failed run is not solved even where the right answer is empty", async () => {
  const model = () => Promise.reject(new ThoughtGraphError("provider_error", "Down."));
  const disjoint = { task: "set_intersection", input: { set1: [1], set2: [2] } };
  assert.equal((await compare({ problems: [disjoint], methods: ["io"], model })).rows[0].solved, false);
});

test("a budget holds across runs, and resuming asks nothing twice", async () => {
  const { asked, model } = recording();
  let comparison;
  do {
    const before = asked.length;
    comparison = await compare({ problems, methods, model, saved: comparison?.saved, budget: { replies: 25 } });
    assert.equal(asked.length - before, Math.min(25, repliesOf(whole) - before));
  } while (comparison.status === "waiting");
  assert.deepEqual(comparison.rows, whole.rows);
  assert.equal(new Set(asked.map(({ id }) => id)).size, asked.length);
});

test("a budget of money holds across runs", async () => {
  const prices = { prompt: 1000, completion: 1000 };
  const { status, summary } = await compare({ problems, methods, model: sloppy, prices, budget: { cost: 20 } });
  const cost = summary.reduce((sum, { usage }) => sum + usage.cost, 0);
  assert.ok(status === "waiting" && cost > 15 && cost <= 20, `${status} ${cost}`);
});

test("an abort, or a snapshot, keeps the replies of runs under way", async () => {
  const stop = new AbortController();
  let snapshot;
  const onProgress = (progress) => {
    if (progress.replies < 30 || snapshot) return;
    snapshot = progress.snapshot();
    stop.abort();
  };
  const stopped = await compare({ problems, methods, model: sloppy, signal: stop.signal, onProgress });
  for (const partial of [stopped, snapshot]) {
    assert.ok(partial.rows.some(({ status, usage }) => status === "waiting" && usage.replies > 0));
    const { asked, model } = recording();
    assert.deepEqual((await compare({ problems, methods, model, saved: partial.saved })).rows, whole.rows);
    assert.equal(asked.length, repliesOf(whole) - repliesOf(partial));
  }
});

test("a spent quota stops every run, and the error carries what was paid for", async () => {
  let calls = 0;
  const model = (request) =>
    ++calls > 20 ? Promise.reject(new ThoughtGraphError("quota_exhausted", "Spent.")) : sloppy(request);
  const error = await compare({ problems, methods, model, concurrency: 3 }).catch((thrown) => thrown);
  assert.equal(error.code, "quota_exhausted");
  assert.ok(calls <= 23);
  const rest = recording();
  assert.deepEqual((await compare({ problems, methods, model: rest.model, saved: error.saved })).rows, whole.rows);
  assert.equal(rest.asked.length, repliesOf(whole) - 20);
});

test("concurrency is shared by all runs, and progress counts each", async () => {
  let [open, most] = [0, 0];
  const model = async (request) => {
    most = Math.max(most, ++open);
    await new Promise((resolve) => setTimeout(resolve));
    open--;
    return sloppy(request);
  };
  const events = [];
  await compare({ problems, methods, model, concurrency: 3, onProgress: (event) => events.push(event) });
  assert.equal(most, 3);
  assert.equal(events.filter(({ row }) => row).length, 9);
  const { ended, total, replies } = events.at(-1);
  assert.deepEqual([ended, total, replies], [9, 9, repliesOf(whole)]);
});

test("saved rows outlast a call that leaves their method out", async () => {
  const { asked, model } = recording();
  const { saved } = await compare({ problems, methods: ["io"], model, saved: whole.saved });
  assert.deepEqual((await compare({ problems, methods, model, saved })).rows, whole.rows);
  assert.equal(asked.length, 0);
});

test("a mistake is refused before anything is asked", async () => {
  const { asked, model } = recording();
  for (const [change, message] of [
    [{ methods: ["io", "gut"] }, /method "gut"/],
    [{ methods: ["io", "io"] }, /given twice/],
    [{ methods: [] }, /options\.methods/],
    [{ problems: [problems[0], problems[0]] }, /id "0" is given twice/],
    [{ problems: [...problems, { task: "sorting", input: {} }] }, /Problem "3".*numbers/],
    [{ problems: [{ task: "keyword_counting", input: { text: "Peru" } }] }, /expected/],
    [{ problems: [{ ...ranked, expected: ["a"] }] }, /all of the items/],
    [{ budget: { cost: 1 } }, /prices/],
    [{ concurrency: 0 }, /concurrency/],
    [{ onEvent() {} }, /unknown key/],
    [{ saved: whole.saved.slice(0, -5) }, /cut short/],
    [{ saved: whole.saved.replace('"version":1', '"version":2') }, /version 2/],
    [{ saved: whole.saved.replace('"usage"', '"use"') }, /damaged/],
    [{ saved: whole.saved, problems: generateProblems("sorting", { seed: 9 }) }, /another problem "0"/],
  ]) {
    await assert.rejects(compare({ problems, methods, model, ...change }), { name: "ThoughtGraphError", message });
  }
  assert.equal(asked.length, 0);
});
