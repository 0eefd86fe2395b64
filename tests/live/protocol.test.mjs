import assert from "node:assert/strict";
import { test } from "node:test";
import { anthropic } from "thoughtgraph/models";
import { liveModel } from "./harness.mjs";

const question = { id: "question", prompt: "What is the capital of France? Answer in one word." };
const story = { id: "story", prompt: "Write a long story about a lighthouse." };

// llama-server speaks Anthropic's protocol too.
const protocols = {
  "OpenAI, streamed": {},
  "OpenAI, whole": { stream: false },
  "Anthropic, streamed": { adapter: anthropic, apiKey: "unused" },
  "Anthropic, whole": { adapter: anthropic, apiKey: "unused", stream: false },
};

for (const [name, options] of Object.entries(protocols)) {
  test(`${name}: a reply comes with its usage`, async (t) => {
    const reply = await liveModel(t, { ...options, temperature: 0 })(question);
    assert.match(reply.text, /Paris/);
    assert.ok(!reply.truncated);
    // The server has most of the prompt in its cache from the test before, and those tokens count too.
    assert.ok(reply.usage.promptTokens >= question.prompt.split(" ").length);
    assert.ok(reply.usage.completionTokens > 0);
  });

  test(`${name}: a reply that meets the token cap is reported as cut off`, async (t) => {
    const reply = await liveModel(t, { ...options, maxTokens: 5 })(story);
    assert.equal(reply.truncated, true);
    assert.equal(reply.usage.completionTokens, 5);
  });
}

for (const stream of [true, false]) {
  test(`a reply follows a schema that the prompt does not mention, ${stream ? "streamed" : "whole"}`, async (t) => {
    const cities = ["Lyon", "Paris"];
    const schema = {
      type: "object",
      properties: { seat: { type: "string", enum: cities }, coastal: { type: ["boolean", "null"] } },
      required: ["seat", "coastal"],
      additionalProperties: false,
    };
    const onWarning = t.mock.fn();
    const reply = await liveModel(t, { stream, temperature: 0, onWarning })({ ...question, schema });
    const value = JSON.parse(reply.text);
    assert.deepEqual(Object.keys(value), schema.required);
    assert.ok(cities.includes(value.seat) && [true, false, null].includes(value.coastal), reply.text);
    assert.equal(onWarning.mock.callCount(), 0);
  });
}

test("streamed pieces add up to the reply", async (t) => {
  const pieces = [];
  const reply = await liveModel(t, { maxTokens: 8 })({ ...story, onText: (piece) => pieces.push(piece) });
  assert.ok(pieces.length > 1);
  assert.equal(pieces.join(""), reply.text);
});

test("an abort ends a reply halfway, and the server answers the next request", async (t) => {
  const controller = new AbortController();
  const model = liveModel(t, { temperature: 0 });
  await assert.rejects(model({ ...story, signal: controller.signal, onText: () => controller.abort() }), {
    name: "AbortError",
  });
  assert.match((await model(question)).text, /Paris/);
});
