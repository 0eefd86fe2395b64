import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { load, solve } from "thoughtgraph";
import { startOllama } from "../../scripts/lib/live-ollama.mjs";
import { gguf, threads } from "./harness.mjs";
import { briefModel, longRanking, planAfter, sentences, wholeText } from "./long-prompts.mjs";

const tg = await load();

/** Serves the model during the enclosing suite. */
function served(contextTokens) {
  const server = {};
  before(async () => Object.assign(server, await startOllama({ gguf, threads, contextTokens })));
  after(() => server.stop?.());
  return server;
}

async function assertNoAnswer(t, problem, model, { replies, warnings }) {
  const error = await solve(problem, { model, concurrency: 1 }).catch((thrown) => thrown);
  assert.equal(error.code, "prompt_too_long");
  assert.deepEqual([replies.map(({ promptCut }) => promptCut), warnings], [[true], ["prompt_cut"]]);
  const run = tg.openRun(error.saved);
  t.after(() => run.dispose());
  assert.deepEqual([run.result().status, run.result().usage.replies], ["waiting", 1]);
}

describe("Ollama with its default settings", () => {
  const ollama = served();

  test("solve learns the context before the model is loaded, and a part fits it", async (t) => {
    const { model, seen } = briefModel(t, ollama);
    assert.equal((await planAfter(1, longRanking(sentences.English), model)).contextTokens, 4096);
    const [{ usage, promptCut }] = seen.replies;
    assert.ok(usage.promptTokens > 2048 && usage.promptTokens < 4096);
    assert.deepEqual([promptCut, seen.warnings], [undefined, []]);
  });

  test("an English prompt that is cut a little is no answer, though the model is wrapped in a function", async (t) => {
    const { ask, seen } = briefModel(t, ollama);
    await assertNoAnswer(t, wholeText(sentences.English, 270), ask, seen);
  });

  test("a Chinese prompt that is cut is no answer", async (t) => {
    const { model, seen } = briefModel(t, ollama);
    await assertNoAnswer(t, wholeText(sentences.Chinese, 150), model, seen);
  });
});

describe("Ollama with a small context", () => {
  const ollama = served(256);

  test("a Russian prompt that is cut is no answer", async (t) => {
    const { ask, seen } = briefModel(t, ollama);
    await assertNoAnswer(t, wholeText(sentences.Russian, 20), ask, seen);
  });

  test("a reply that pushes its prompt out of the context is no answer", async (t) => {
    const { ask, seen } = briefModel(t, { ...ollama, replyTokens: 40 });
    const { usage, truncated } = await ask({ id: "a", prompt: `${"7".repeat(215)} Write a long story about a ship.` });
    assert.deepEqual([usage.promptTokens < 256, usage.completionTokens, truncated], [true, 40, true]);
    assert.deepEqual(seen.warnings, ["prompt_cut"]);
  });

  test("a prompt that happens to fill half of the context is not taken for one that was cut to that", async (t) => {
    const { ask } = briefModel(t, { ...ollama, replyTokens: 1 });
    const words = " internationalization".repeat(30);
    const short = await ask({ id: "a", prompt: `${words} 7` });
    const half = await ask({ id: "b", prompt: `${words} 7${"7".repeat(130 - short.usage.promptTokens)}` });
    assert.deepEqual([half.usage.promptTokens, half.promptCut], [130, undefined]);
  });
});
