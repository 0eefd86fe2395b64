import assert from "node:assert/strict";
import { test } from "node:test";
import { answers, scripted, streams } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";
import { countTokens, llamaRoutes, onLlamaServer } from "./faulty-server-local.mjs";

const { openai } = dialects;
const context = 4096;

/** Sends prompts of `tokens` tokens at once, and gives the server's rounds for them. */
async function roundsFor({ ask, rounds }, count, tokens) {
  const prompt = "word ".repeat(tokens);
  const replies = await Promise.all(Array.from({ length: count }, () => ask({ prompt })));
  assert.deepEqual(new Set(replies.map(({ text, truncated }) => truncated || text)), new Set(["ok"]));
  return rounds.splice(0).map(({ size, overflows }) => (overflows ? `${size} overflow` : size));
}

test("once the limits are known, long prompts take turns and short ones go together", async (t) => {
  const llama = await onLlamaServer(t, { context });
  assert.deepEqual(await llama.model.limits(), { contextTokens: context });
  assert.deepEqual(await roundsFor(llama, 3, 2219), [1, 1, 1]);
  assert.deepEqual(await roundsFor(llama, 4, 100), [4]);
});

for (const [name, routes] of [
  ["tells its context", llamaRoutes(context)],
  ["tells nothing", {}],
]) {
  test(`prompts that overflow a server that ${name} are sent again, once, and use up no retry`, async (t) => {
    const llama = await onLlamaServer(t, { context, routes }, { maxRetries: 0 });
    assert.deepEqual(await roundsFor(llama, 2, 2219), ["2 overflow", 1, 1]);
    // The caller must hear that the text so far is void.
    assert.equal(llama.retries.length, 2);
    assert.deepEqual(await roundsFor(llama, 2, 2219), [1, 1]);
    assert.deepEqual(await roundsFor(llama, 4, 100), [4]);
  });
}

test("an overflow shows that the estimate is too low, and later requests allow for it", async (t) => {
  const llama = await onLlamaServer(t, { context, count: (text) => 4 * countTokens(text) });
  await llama.model.limits();
  assert.deepEqual(await roundsFor(llama, 2, 600), ["2 overflow", 1, 1]);
  assert.deepEqual(await roundsFor(llama, 2, 600), [1, 1]);
});

test("slots that have a context each are all used, also after a restart", async (t) => {
  const routes = llamaRoutes(context);
  const llama = await onLlamaServer(t, { context: 2 * context, routes });
  await llama.model.limits();
  Object.assign(routes, llamaRoutes(context, 2));
  await llama.model.limits();
  assert.deepEqual(await roundsFor(llama, 2, 2219), [2]);
});

test("a context that another program has filled is waited for", async (t) => {
  const full = answers(500, { error: { code: 500, message: "Context size has been exceeded." } });
  const { ask, retries } = await scripted(t, openai, [full, streams(openai, "ok"), full], { maxRetries: 1 });
  assert.deepEqual([(await ask()).text, retries[0].waitMs], ["ok", 1]);
  await assert.rejects(ask(), { code: "provider_error", message: /slots share one context/ });
});
