import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { load, solve, ThoughtGraphError } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { hasCode, modelWith, problemOf, range } from "./problems.mjs";

const tg = await load();
const model = simulatedModel();
const problem = problemOf("sorting", 64, "got");

/** Goes on from `saved`, and gives the ids that were asked. */
async function resume(saved) {
  const asked = [];
  const result = await solve(tg.openRun(saved), { model: modelWith(({ id }) => void asked.push(id)) });
  assert.deepEqual([result.status, result.usage.replies], ["done", 71]);
  return asked;
}

test("concurrency is kept to, and lowered by a rate limit", async () => {
  const counts = [];
  let underWay = 0;
  const counting = modelWith(async ({ id, onRetry }) => {
    counts.push(++underWay);
    await tick();
    if (id === "parts[1]/sort#0") onRetry({ reason: "429", waitMs: 5, rateLimited: true });
    underWay--;
  });
  const events = [];
  await solve(problem, { model: counting, concurrency: 6, onEvent: (event) => events.push(event) });
  assert.equal(Math.max(...counts), 6);
  assert.ok(events.find(({ type }) => type === "retry").concurrency <= 3);
  assert.equal(events.filter(({ type }) => type === "request").length, 71);
  assert.deepEqual([events.at(-1).type, events.at(-1).replies, events.at(-1).pending], ["reply", 71, 0]);
});

test("a budget is never passed, and the run goes on from where it stopped", async () => {
  const prices = { prompt: 2, completion: 10 };
  const spent = {
    replies: (usage) => usage.replies,
    tokens: (usage) => usage.promptTokens + usage.completionTokens,
    cost: (usage) => usage.cost,
  };
  for (const [unit, amounts] of Object.entries({
    replies: [0, 1, 30],
    tokens: [10, 3000, 12_000],
    cost: [0.0001, 0.02, 0.06],
  })) {
    for (const amount of amounts) {
      const result = await solve(problem, { model, budget: { [unit]: amount }, prices });
      assert.deepEqual([result.status, result.notes.at(-1).code], ["waiting", "budget"]);
      assert.ok(spent[unit](result.usage) <= amount);
      if (amount === amounts[2]) assert.ok(spent[unit](result.usage) > 0.8 * amount, "most of it is used");
      assert.equal((await resume(result.saved)).length, 71 - result.usage.replies);
    }
  }
});

test("a budget of tokens holds against a model that talks for as long as it may", async () => {
  const talker = async ({ maxTokens }) => ({
    text: "Well",
    truncated: true,
    usage: { promptTokens: 200, completionTokens: maxTokens },
  });
  const { usage } = await solve(problemOf("sorting", 8, "tot"), { model: talker, budget: { tokens: 5000 } });
  assert.ok(usage.replies > 1 && usage.promptTokens + usage.completionTokens <= 5000);
});

test("an abort ends the wait for a model that ignores it, and a late reply still reaches the run", async () => {
  const controller = new AbortController();
  let release;
  const stuck = modelWith(({ id }) =>
    id === "parts[0]/sort#0" ? new Promise((resolve) => (release = resolve)) : undefined,
  );
  const run = tg.createRun(problem);
  const onEvent = ({ replies }) => replies === 20 && controller.abort();
  const result = await solve(run, { model: stuck, signal: controller.signal, onEvent });
  assert.deepEqual([result.status, result.notes.at(-1).code], ["waiting", "aborted"]);
  assert.ok((await resume(result.saved)).includes("parts[0]/sort#0"));
  release("[1]");
  await tick();
  assert.equal(run.requests().find(({ id }) => id === "parts[0]/sort#0").reply, "[1]");
});

test("a provider's refusal throws with the saved run, which has the replies that were under way", async () => {
  const paid = [];
  const refusing = modelWith(async ({ id }) => {
    if (id === "parts[0]/sort#2") throw new ThoughtGraphError("quota_exhausted", "No credit");
    await tick();
    paid.push(id);
  });
  const error = await solve(problem, { model: refusing }).catch((thrown) => thrown);
  assert.ok(hasCode("quota_exhausted")(error) && paid.length > 2);
  assert.deepEqual(
    (await resume(error.saved)).filter((id) => paid.includes(id)),
    [],
  );
});

test("a plain function is tried again after an error, but not after a 401", async () => {
  let calls = 0;
  const failing = (error, times) =>
    modelWith(() => {
      if (++calls <= times) throw error;
    });
  assert.equal((await solve(problemOf("sorting", 4), { model: failing(new Error("reset"), 1) })).status, "done");
  calls = 0;
  const denied = Object.assign(new Error("who are you"), { status: 401 });
  await assert.rejects(
    solve(problemOf("sorting", 4), { model: failing(denied, 9) }),
    hasCode("model_failed", /who are you/),
  );
  assert.equal(calls, 1);
});

test("a reply pasted while solve is at work is not asked for, nor overwritten", async () => {
  const run = tg.createRun(problemOf("sorting", 4, "tot", { options: { samples: 3 } }));
  const asked = [];
  const slow = modelWith(async ({ id }) => {
    asked.push(id);
    await tick();
    if (id === "answer#0") for (const i of range(2)) run.answer(`answer#${i}`, "[8]");
  });
  const result = await solve(run, { model: slow, concurrency: 1 });
  assert.deepEqual([result.status, result.usage.replies, asked.includes("answer#1")], ["done", 7, false]);
  assert.equal(run.requests()[0].reply, "[8]");
});

test("a reply whose usage makes no sense is kept, with its tokens estimated", async () => {
  const odd = async () => ({ text: "[1]", usage: { promptTokens: Number.NaN, cost: -1 } });
  const { status, usage } = await solve({ task: "sorting", input: { numbers: [1] } }, { model: odd });
  assert.deepEqual([status, usage.estimated, usage.cost], ["done", true, 0]);
});

test("the estimate is what a faultless run uses", async () => {
  const prices = { prompt: 1, completion: 4 };
  const { usage } = await solve(problem, { model, prices });
  const estimate = tg.estimate(problem, { prices });
  assert.deepEqual(
    { ...estimate, cost: estimate.cost.toFixed(9) },
    { ...usage, cost: usage.cost.toFixed(9), estimated: true },
  );
});

test("mistakes in the options are named", async () => {
  const cases = [
    [undefined, /options\.model/],
    [{ model, concurrency: 0 }, /concurrency/],
    [{ model, budget: { cost: 1 } }, /prices/],
    [{ model, budget: { requests: 1 } }, /"requests"/],
    [{ model, signals: 1 }, /"signals"/],
  ];
  for (const [options, part] of cases) await assert.rejects(solve(problem, options), hasCode("invalid_argument", part));
  await assert.rejects(solve(problem, { model: async () => null }), hasCode("model_failed", /must return a string/));
});

test("the simulated model depends only on its seed and the request, and needs the prompt whole", async () => {
  const [request] = tg.createRun(problemOf("sorting", 64, "io")).pending();
  const reply = async (seed, change) => (await simulatedModel({ seed, errorRate: 1 })({ ...request, ...change })).text;
  assert.equal(await reply(1), await reply(1));
  assert.equal(new Set([await reply(1), await reply(2), await reply(1, { id: "other" })]).size, 3);
  assert.match(await reply(1, { prompt: request.prompt.replace(/Input \(64.*/, "") }), /lacks/);
});
