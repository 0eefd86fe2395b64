// Stand-ins with the shape of the AI SDK's language model specification.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { aiSdk } from "thoughtgraph/models";
import { usage } from "./faulty-server-dialects.mjs";

const request = { id: "a", prompt: "Hi" };
const finishes = {
  v2: (finishReason) => ({ finishReason, usage: { inputTokens: 11, outputTokens: 4, totalTokens: 18 } }),
  v3: (unified, raw) => ({
    finishReason: { unified, raw },
    usage: { inputTokens: { total: 11 }, outputTokens: { total: 7, reasoning: 3 } },
  }),
};
const parts = (finish) => [
  { type: "reasoning-delta", delta: "Hmm" },
  { type: "text-delta", delta: "o" },
  { type: "text-delta", delta: "k" },
  { type: "finish", ...finish },
];
const callError = (statusCode, responseBody, responseHeaders) =>
  Object.assign(new Error("Failed"), { name: "AI_APICallError", statusCode, responseBody, responseHeaders });

/** Each step is an error to throw, or what to give. */
function standIn(specificationVersion, steps) {
  const calls = [];
  const next = (call) => {
    const step = steps[calls.push(call) - 1];
    if (step instanceof Error) throw step;
    return step;
  };
  return {
    specificationVersion,
    provider: "stand-in",
    modelId: "m",
    config: { headers: () => ({ Authorization: "Bearer TheSecret" }) },
    doStream: async (call) => ({ stream: ReadableStream.from(next(call)) }),
    doGenerate: async (call) => next(call),
    calls,
  };
}

for (const [version, finish] of Object.entries(finishes)) {
  test(`${version}: gives text, usage, truncation and refusals, streamed or not`, async () => {
    const content = [
      { type: "reasoning", text: "Hmm" },
      { type: "text", text: "ok" },
    ];
    for (const [reason, flags] of [
      ["stop", {}],
      ["length", { truncated: true }],
      ["content-filter", { refused: true }],
    ]) {
      const model = standIn(version, [parts(finish(reason)), { content, ...finish(reason) }]);
      const replies = [await aiSdk(model)(request), await aiSdk(model, { stream: false })(request)];
      assert.deepEqual(replies, Array(2).fill({ text: "ok", truncated: false, usage, ...flags }));
    }
  });

  test(`${version}: asks again after a rate limit, an error part and a stream that merely stops`, async () => {
    const model = standIn(version, [
      callError(429, "", { "retry-after-ms": "3" }),
      [{ type: "error", error: { message: "Overloaded" } }],
      parts(finish("other")),
      parts(finish("stop")),
    ]);
    const retries = [];
    const reply = await aiSdk(model, { retryDelayMs: 0 })({ ...request, onRetry: (retry) => retries.push(retry) });
    assert.equal(reply.text, "ok");
    assert.deepEqual(
      retries.map(({ waitMs, rateLimited }) => [waitMs, rateLimited]),
      [
        [3, true],
        [0, false],
        [0, false],
      ],
    );
  });
}

test("passes on the prompt and the smaller cap", async () => {
  const model = standIn("v3", [parts(finishes.v3("stop"))]);
  await aiSdk(model, { maxTokens: 50 })({ ...request, maxTokens: 9000 });
  const [{ prompt, maxOutputTokens, temperature }] = model.calls;
  assert.deepEqual(prompt, [{ role: "user", content: [{ type: "text", text: "Hi" }] }]);
  assert.deepEqual([maxOutputTokens, temperature], [50, undefined]);
});

test("a spent quota or a bad key is not retried, and the key is not shown", async () => {
  for (const [thrown, code] of [
    [callError(429, '{"error":{"type":"insufficient_quota"}}'), "quota_exhausted"],
    [callError(401, "Not TheSecret"), "bad_key"],
    [Object.assign(new Error("No key"), { name: "AI_LoadAPIKeyError" }), "bad_key"],
  ]) {
    const model = standIn("v3", [thrown]);
    const error = await aiSdk(model)(request).catch((each) => each);
    assert.deepEqual([error.code, model.calls.length], [code, 1]);
    assert.doesNotMatch(inspect(error, { depth: null }), /TheSecret/);
  }
});

test("a model's name, or a model of AI SDK 4, is refused", () => {
  for (const model of ["openai/gpt-5", undefined, standIn("v1", [])]) {
    assert.throws(() => aiSdk(model), { code: "invalid_argument" });
  }
});
