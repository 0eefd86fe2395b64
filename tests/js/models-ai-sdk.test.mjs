// Stand-ins with the shape of the AI SDK's language model specification.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { aiSdk } from "thoughtgraph/models";
import { schemaWith } from "./faulty-server.mjs";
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
function standIn(specificationVersion, steps, provider = "stand-in") {
  const calls = [];
  const next = (call) => {
    const step = steps[calls.push(call) - 1];
    if (step instanceof Error) throw step;
    return step;
  };
  return {
    specificationVersion,
    provider,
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

const thinks = (budgetTokens) => ({ type: "enabled", budgetTokens });

// The provider, its options, the request's cap, and the cap and options of the call. The SDK adds thinking to the cap.
for (const [provider, given, maxTokens, maxOutputTokens, sent] of [
  ["anthropic", { thinking: thinks(10_000) }, 500, 500, { thinking: { type: "disabled" } }],
  ["anthropic", { thinking: thinks(10_000) }, 5000, 2500, { thinking: thinks(2500) }],
  ["anthropic", { thinking: thinks(10_000) }, 16_000, 6000, { thinking: thinks(10_000) }],
  ["anthropic", { thinking: thinks(10_000) }, undefined, undefined, { thinking: thinks(10_000) }],
  ["anthropic", { thinking: { type: "enabled" } }, 3000, 1976, { thinking: thinks(1024) }],
  ["anthropic", { thinking: { type: "adaptive" } }, 500, 500, { thinking: { type: "adaptive" } }],
  ["anthropic", { fallbacks: [{ max_tokens: 9000 }] }, 500, 500, { fallbacks: [{ max_tokens: 500 }] }],
  ["bedrock", { reasoningConfig: thinks(2000) }, 3000, 1000, { reasoningConfig: thinks(2000) }],
  ["openai", { maxCompletionTokens: 9000 }, 500, 500, { maxCompletionTokens: 500 }],
  ["openai", { maxCompletionTokens: 300 }, 500, 300, { maxCompletionTokens: 300 }],
]) {
  test(`${provider} with ${JSON.stringify(given)} stays within a cap of ${maxTokens}`, async () => {
    const model = standIn("v3", [parts(finishes.v3("stop"))], `${provider}.chat`);
    await aiSdk(model, { providerOptions: { [provider]: given }, onWarning() {} })({ ...request, maxTokens });
    const [call] = model.calls;
    assert.deepEqual([call.maxOutputTokens, call.providerOptions], [maxOutputTokens, { [provider]: sent }]);
  });
}

test("another provider's options do not lower the cap", async () => {
  const model = standIn("v3", [parts(finishes.v3("stop"))]);
  const providerOptions = { anthropic: { thinking: thinks(2000) }, openai: { maxCompletionTokens: 300 } };
  const adapter = aiSdk(model, { providerOptions, maxTokens: 4000 });
  await adapter(request);
  assert.deepEqual([model.calls[0].maxOutputTokens, await adapter.limits()], [4000, { replyTokens: 4000 }]);
});

test("reports the tokens that were written to the cache, as a part of the prompt's", async () => {
  const providerMetadata = { anthropic: { cacheCreationInputTokens: 2 } };
  for (const [version, counts] of [
    ["v2", { inputTokens: 5, cachedInputTokens: 4, outputTokens: 7, totalTokens: 12 }],
    ["v3", { inputTokens: { total: 11, cacheWrite: 2 }, outputTokens: { total: 7 } }],
  ]) {
    const model = standIn(version, [parts({ ...finishes[version]("stop"), usage: counts, providerMetadata })]);
    assert.deepEqual((await aiSdk(model)(request)).usage, { ...usage, cacheWriteTokens: 2 });
  }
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

const schema = schemaWith("name");
const good = parts(finishes.v3("stop"));
const schemasSent = ({ calls }) => calls.map(({ responseFormat }) => responseFormat?.schema);

test("passes on a schema, unless schemas are off", async () => {
  const model = standIn("v3", [good, good]);
  await aiSdk(model)({ ...request, schema });
  await aiSdk(model, { schemas: false })({ ...request, schema });
  assert.deepEqual(
    model.calls.map(({ responseFormat }) => responseFormat),
    [{ type: "json", name: "reply", schema }, undefined],
  );
});

const unsupported = (message) => Object.assign(new Error(message), { name: "AI_UnsupportedFunctionalityError" });
for (const [name, refusal] of Object.entries({
  "a 400": callError(400, '{"error":{"message":"This response_format type is unavailable now"}}'),
  "a 400 that names nothing": callError(400, "Bad request"),
  "the SDK's own error": unsupported("'JSON response format' functionality not supported."),
  "the SDK's own error that names nothing": unsupported("'object-json mode' functionality not supported."),
  "an error part": [{ type: "error", error: { message: "Failed to generate JSON", code: "json_validate_failed" } }],
  "an error part that is an Error": [{ type: "error", error: new Error("invalid JSON schema in format") }],
  "a finish reason that the SDK does not know": parts(finishes.v3("other", "schema_enforcement_failed")),
  "a finish reason that the SDK calls an error": parts(finishes.v3("error", "schema_enforcement_failed")),
})) {
  test(`goes on without a schema after ${name}`, async (t) => {
    const model = standIn("v3", [refusal, good, good]);
    const onWarning = t.mock.fn();
    const ask = aiSdk(model, { maxRetries: 0, onWarning });
    for (let count = 0; count < 2; count++) assert.equal((await ask({ ...request, schema })).text, "ok");
    assert.deepEqual([schemasSent(model), onWarning.mock.callCount()], [[schema, undefined, undefined], 1]);
  });
}

test("an abort reaches the provider and cancels its stream, and the next request is answered", async (t) => {
  const cancel = t.mock.fn();
  const model = standIn("v3", [good]);
  const doStream = t.mock.method(model, "doStream");
  const stream = new ReadableStream({ start: (source) => source.enqueue({ type: "text-delta", delta: "la" }), cancel });
  doStream.mock.mockImplementationOnce(async () => ({ stream }));
  const ask = aiSdk(model);
  const controller = new AbortController();
  const onText = () => setImmediate(() => controller.abort());
  await assert.rejects(ask({ ...request, signal: controller.signal, onText }), { name: "AbortError" });
  assert.equal((await ask(request)).text, "ok");
  assert.ok(doStream.mock.calls[0].arguments[0].abortSignal.aborted);
  assert.deepEqual([cancel.mock.callCount(), doStream.mock.callCount()], [1, 2]);
});

test("a model's name, or a model of AI SDK 4, is refused", () => {
  for (const model of ["openai/gpt-5", undefined, standIn("v1", [])]) {
    assert.throws(() => aiSdk(model), { code: "invalid_argument" });
  }
});
