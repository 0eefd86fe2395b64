import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { costOf, load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { listJournal } from "./journals.mjs";
import { hasCode, problemOf } from "./problems.mjs";

const tg = await load();
const model = simulatedModel();
const prices = { prompt: 3, completion: 15 };
const problem = problemOf("sorting", 64, "got");

/** Thinks for 1,500 tokens before it writes a word. `cuts` counts the replies that met their cap. */
function reasoner({ reportsUsage = true } = {}) {
  const reason = async (request) => {
    await tick();
    const completionTokens = Math.min(1550, request.maxTokens ?? Infinity);
    const usage = reportsUsage ? { promptTokens: 100, completionTokens } : undefined;
    if (completionTokens === 1550) return { ...(await model(request)), usage };
    reason.cuts++;
    return { text: "", truncated: true, usage };
  };
  reason.cuts = 0;
  return reason;
}

test("an amount that cannot be read blocks the start", async () => {
  const unasked = () => assert.fail("asked");
  for (const budget of [{ cost: "$0.02" }, { cost: Number.NaN }, { tokens: null }, { usd: 1 }, 5, "", null, [1], 0]) {
    await assert.rejects(solve(problem, { model: unasked, budget, prices }), hasCode("invalid_argument", /budget/));
  }
  for (const given of [{ prompt: "3", completion: 1 }, { prompt: 3 }, { ...prices, completion: Infinity }]) {
    await assert.rejects(solve(problem, { model: unasked, prices: given }), hasCode("invalid_argument", /prices/));
  }
});

for (const reportsUsage of [true, false]) {
  test(`a reply that our cap cut uses no retry, and the run waits for more (usage: ${reportsUsage})`, async () => {
    const reasoning = reasoner({ reportsUsage });
    let run = tg.createRun({ ...problemOf("sorting", 8), options: { retries: 0 } });
    for (const cost of [0.008, 0.008, 0.008, 0.02, 0.02]) {
      const { status, notes, saved } = await solve(run, { model: reasoning, prices, budget: { cost } });
      assert.deepEqual([status, notes.at(-1).code], ["waiting", "budget"]);
      run = tg.openRun(saved);
    }
    assert.equal(reasoning.cuts, 2, "a cap that has proved too small is not tried again");
    const { status, usage } = await solve(run, { model: reasoning, prices, budget: { cost: 5 } });
    assert.deepEqual([status, usage.replies], ["done", 3]);
  });
}

test("eight requests do not share a budget so thinly that they are cut", async () => {
  for (const cost of [0.03, 0.06, 0.09, 0.3]) {
    const reasoning = reasoner();
    const { usage } = await solve(problemOf("sorting", 8, "tot"), { model: reasoning, prices, budget: { cost } });
    assert.ok(reasoning.cuts === 0 && usage.replies >= 1 && usage.cost <= cost, `${cost}`);
  }
});

test("a reply cut by the model's own limit, or one that loops, uses a retry as without a budget", async () => {
  const replies = [
    () => ({ text: "[1, 2", truncated: true, usage: { completionTokens: 4096 } }),
    ({ maxTokens }) => ({ text: "1, 2, ".repeat(2000), truncated: true, usage: { completionTokens: maxTokens / 20 } }),
  ];
  for (const reply of replies) {
    const options = { model: async (request) => reply(request), budget: { tokens: 1e6 } };
    assert.equal((await solve(problemOf("sorting", 8, "io"), options)).status, "incomplete");
  }
  const looping = async ({ maxTokens }) => ({
    text: "1, 2, ".repeat(2000),
    truncated: true,
    usage: { completionTokens: maxTokens },
  });
  const once = { ...problemOf("sorting", 8, "io"), options: { retries: 0 } };
  assert.equal((await solve(once, { model: looping, budget: { tokens: 5000 } })).status, "incomplete");
});

test("with a journal the budget is for the whole run, and counts unpriced replies at today's prices", async () => {
  const journal = listJournal();
  const spend = async (budget, more) => (await solve(problem, { model, journal, budget, ...more })).usage;
  assert.equal((await spend({ replies: 10 })).replies, 10);
  const unpriced = await spend({ replies: 10 });
  assert.deepEqual([unpriced.replies, unpriced.unpriced], [10, undefined]);
  assert.equal((await spend({ cost: costOf(unpriced, prices) }, { prices })).replies, 10);
  const usage = await spend({ cost: 3 * costOf(unpriced, prices) }, { prices });
  assert.ok(usage.replies > 10 && costOf(usage, prices) <= 3 * costOf(unpriced, prices));
  assert.equal(usage.unpriced, 10, "the cost says that it is partly unknown");
});

test("a provider that bills more than the prices say does not pass the budget", async () => {
  const dear = async (request) => {
    const reply = await model(request);
    return { ...reply, usage: { ...reply.usage, cost: 10 * costOf(reply.usage, prices) } };
  };
  for (const given of [prices, { prompt: 0, completion: 0 }]) {
    const options = { model: dear, prices: given, budget: { cost: 0.09 }, concurrency: 1 };
    const { status, usage } = await solve(problemOf("sorting", 8, "tot"), options);
    assert.ok(status === "waiting" && usage.replies >= 3 && usage.cost <= 0.09);
  }
});

test("tokens written to a provider's cache cost more than others", async () => {
  const usage = { promptTokens: 2000, cacheWriteTokens: 1000, completionTokens: 0 };
  assert.equal(costOf(usage, prices), 0.00675);
  const options = { model: async () => ({ text: "[1]", usage }), prices: { ...prices, cacheWrite: 6 } };
  assert.equal((await solve({ task: "sorting", input: { numbers: [1] } }, options)).usage.cost, 0.009);
});

test("a restart remembers that the provider counts or bills more than was expected", async () => {
  const cases = [
    [{ cost: 0.03 }, prices, (usage) => ({ ...usage, cost: 5 * costOf(usage, prices) })],
    [{ cost: 0.105 }, { prompt: 0, completion: 0 }, (usage) => ({ ...usage, cost: 0.01 })],
    [{ tokens: 30_000 }, prices, (usage) => ({ ...usage, promptTokens: usage.promptTokens + 1500 })],
  ];
  for (const [budget, given, billed] of cases) {
    const dear = (request) => model(request).then((reply) => ({ ...reply, usage: billed(reply.usage) }));
    const options = { model: dear, budget, prices: given, journal: listJournal() };
    const first = await solve(problem, { ...options, concurrency: 1 });
    const { status, usage } = await solve(problem, options);
    assert.deepEqual([status, usage], ["waiting", first.usage]);
  }
});

test("an earlier long reply, or one to a cut prompt, does not hold back a later call", async () => {
  const run = tg.createRun(problemOf("sorting", 64));
  run.answer(run.pending()[0].id, { text: "Hm", usage: { completionTokens: 4000 } });
  const cutting = async () => ({ text: "Hm", promptCut: true, truncated: true, usage: { completionTokens: 3500 } });
  await assert.rejects(solve(run, { model: cutting }), hasCode("prompt_too_long"));
  assert.equal((await solve(run, { model, budget: { tokens: 5000 } })).status, "done");
});

test("a short reply that was cut off and gives no usage is not put down to our cap", async () => {
  const options = { model: async () => ({ text: "[1, 2", truncated: true }), budget: { tokens: 10_000 } };
  const { status, usage } = await solve(problemOf("sorting", 8, "io"), options);
  assert.ok(status === "incomplete" && usage.completionTokens < 100);
});
