import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { solve } from "thoughtgraph";
import { withLlamaServer } from "../../scripts/lib/live-server.mjs";
import { baseURL, gguf, threads, transcript } from "./harness.mjs";
import { briefModel, longRanking, planAfter, sentences, wholeText } from "./long-prompts.mjs";

/** By default, the context is the one that the model was trained with. */
const context = (await (await fetch(`${baseURL}/models`)).json()).data[0].meta.n_ctx;

/** The first reply must still be going when the second prompt is read, or the two never meet. */
const lasting = { replyTokens: 8, extraBody: { ignore_eos: true } };

function withSmallServer(contextTokens, body) {
  return withLlamaServer({ gguf, threads, contextTokens, log: join(dirname(transcript), "small-server.log") }, body);
}

/** The server counts each part's tokens, which is far quicker than answering it. */
async function assertPartsFit(baseURL, model, contextTokens) {
  const plan = await planAfter(0, longRanking(sentences.English), model);
  assert.deepEqual([plan.contextTokens, plan.prompts.length > 1], [contextTokens, true]);
  for (const content of plan.prompts) {
    const response = await fetch(new URL("/tokenize", baseURL), { method: "POST", body: JSON.stringify({ content }) });
    const { tokens } = await response.json();
    assert.ok(tokens.length > contextTokens / 4 && tokens.length < contextTokens - 100, `${tokens.length} tokens`);
  }
}

/** Two samples of one prompt, so that the server can take the second from its cache. */
async function assertTwoLongPromptsAreAnswered(model, { replies }, contextTokens) {
  await solve(wholeText(sentences.English, contextTokens / 30, 2), { model, budget: { replies: 2 } });
  assert.equal(replies.length, 2);
  for (const { usage, promptCut } of replies) {
    assert.ok(usage.promptTokens > contextTokens / 2, "two of these prompts would fit together");
    assert.deepEqual([usage.completionTokens, promptCut], [lasting.replyTokens, undefined]);
  }
}

const skip = context > 8192 && "this model's context would take too long to fill";

test("by default, solve learns the context, parts fit it, and two long prompts take turns", { skip }, async (t) => {
  const { model, seen } = briefModel(t, { baseURL, ...lasting });
  await assertPartsFit(baseURL, model, context);
  await assertTwoLongPromptsAreAnswered(model, seen, context);
  assert.deepEqual([seen.sent, seen.retries], [2, []]);
});

for (const language of ["English", "Chinese"]) {
  test(`by default, a prompt in ${language} that is past the context is named as such, and sent once`, async (t) => {
    const { model, seen } = briefModel(t, { baseURL });
    await assert.rejects(solve(wholeText(sentences[language], context / 10), { model }), { code: "prompt_too_long" });
    assert.deepEqual([seen.sent, seen.replies], [1, []]);
  });
}

test("in a smaller context, parts are smaller, and two that overflow it together are both answered", (t) =>
  withSmallServer(1024, async (baseURL) => {
    await assertPartsFit(baseURL, briefModel(t, { baseURL }).model, 1024);

    // A plain function has no limits, so the adapter meets the overflow unprepared.
    const { ask, seen } = briefModel(t, { baseURL, ...lasting });
    await assertTwoLongPromptsAreAnswered(ask, seen, 1024);
    assert.match(seen.retries[0], /Context size has been exceeded/);
  }));
