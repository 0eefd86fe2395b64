import assert from "node:assert/strict";
import { test } from "node:test";
import { contextTokensFor, load, solve, ThoughtGraphError } from "thoughtgraph";
import { countingModel, listJournal } from "./journals.mjs";
import { hasCode, modelWith, problemOf } from "./problems.mjs";

const tg = await load();
const telling = (limits, model = countingModel()) => Object.assign(model, { limits: async () => limits });
const documents = [0, 1].map((n) =>
  Array.from({ length: 150 }, (_, i) => `Shed ${i} costs $${i} to ${n ? "heat" : "light"}.`).join("\n\n"),
);
const merge = { task: "doc_merge", input: { documents } };

async function sizeUsed(problem, options) {
  const { saved } = await solve(problem, { ...options, budget: { replies: 0 } });
  return tg.openRun(saved).problem().options?.contextTokens;
}

test("the size follows the context, the longest reply and the bounds of a part", async () => {
  const sizes = [
    [{ contextTokens: 4096 }, 4096],
    [{ contextTokens: 128_000, replyTokens: 4096 }, 8192],
    [{ contextTokens: 1e6 }, 32_768],
    [{ contextTokens: 512 }, 1000],
    [{ replyTokens: 1024 }, 2048],
    [{ replyTokens: 16_384 }, undefined],
    [{ contextTokens: "many", replyTokens: -1 }, undefined],
    [null, undefined],
  ];
  for (const [limits, size] of sizes) {
    assert.equal(await contextTokensFor(telling(limits)), size);
    assert.equal(await sizeUsed(merge, { model: telling(limits) }), size);
  }
  assert.equal(
    await contextTokensFor(Object.assign(countingModel(), { limits: () => assert.fail("down") })),
    undefined,
  );
});

test("parts are cut to the learned size, as if it had been given", async () => {
  const usageOf = async (problem, model) => (await solve(problem, { model })).usage;
  const learned = await usageOf(merge, telling({ contextTokens: 2000 }));
  assert.deepEqual(learned, await usageOf({ ...merge, options: { contextTokens: 2000 } }, countingModel()));
  assert.notDeepEqual(learned, await usageOf(merge, countingModel()));
});

test("the caller's size stands, a judge's counts, and a method with no parts to size asks nobody", async () => {
  const model = telling({ contextTokens: 20_000 });
  assert.equal(await sizeUsed({ ...merge, options: { contextTokens: 3000 } }, { model }), 3000);
  assert.equal(await sizeUsed(merge, { model, judge: telling({ contextTokens: 2048 }) }), 2048);
  assert.equal(await sizeUsed(merge, { model: countingModel(), judge: model }), 8192);
  assert.equal(await sizeUsed({ ...merge, method: "io" }, { model }), undefined);
});

test("an abort does not wait for a server that never tells", async () => {
  const stop = new AbortController();
  const model = Object.assign(countingModel(), { limits: () => new Promise(() => stop.abort()) });
  assert.equal((await solve(merge, { model, signal: stop.signal })).notes.at(-1).code, "aborted");
});

test("a journal keeps its learned size, but not a guess made while the server was down", async () => {
  const journal = listJournal();
  const down = telling({}, () => Promise.reject(new ThoughtGraphError("network", "Down")));
  await assert.rejects(solve(merge, { model: down, journal }), hasCode("network"));
  assert.equal(await sizeUsed(merge, { model: telling({ contextTokens: 2000 }), journal }), 2000);
  assert.equal(await sizeUsed(merge, { model: telling({ contextTokens: 4000 }), journal }), 2000);

  const untold = listJournal();
  await solve(merge, { model: telling({}), journal: untold });
  assert.equal(tg.openRun(untold.lines.join("\n")).result().status, "done");
});

test("a reply to a prompt that the server cut is paid for, is no answer, and is asked again later", async () => {
  const problem = { task: "sorting", input: { numbers: [2, 1] } };
  const cutting = modelWith(() => ({ text: "[1, 2]", promptCut: true }));
  const error = await solve(problem, { model: cutting }).catch((thrown) => thrown);
  assert.ok(hasCode("prompt_too_long", /cut the prompt of "parts\/answer#0".*OLLAMA_CONTEXT_LENGTH/)(error));
  const run = tg.openRun(error.saved);
  assert.deepEqual([run.result().status, run.result().usage.replies], ["waiting", 1]);
  assert.equal((await solve(run, { model: countingModel() })).status, "done");

  const stepped = tg.createRun(problemOf("sorting", 1));
  stepped.answer(stepped.pending()[0].id, { text: "[0]", promptCut: true });
  assert.equal(stepped.result().status, "waiting");
});
