import assert from "node:assert/strict";
import { test } from "node:test";
import { anthropicBatch, openAIBatch } from "thoughtgraph/models";
import { anthropicResults, openAIResults } from "../package/batch-lines.mjs";

const [openAI, claude] = [openAIBatch({ model: "m", maxTokens: 90 }), anthropicBatch({ model: "m" })];
const request = { prompt: "Hello", schema: { type: "object" } };

test("a line has the adapter's body, without streaming", () => {
  assert.deepEqual(JSON.parse(JSON.stringify(openAI.request("a", request).body)), {
    model: "m",
    messages: [{ role: "user", content: "Hello" }],
    max_completion_tokens: 90,
    response_format: { type: "json_schema", json_schema: { name: "reply", schema: request.schema, strict: true } },
  });
  const { params } = claude.request("a", request);
  assert.deepEqual(
    ["stream" in params, params.max_tokens, params.output_config.format.schema],
    [false, 16_384, request.schema],
  );
  assert.ok(!("response_format" in openAIBatch({ model: "m", schemas: false }).request("a", request).body));
});

test("a result is a reply with its usage and its ending, or a failure, or not of this format", () => {
  const usage = { promptTokens: 100, completionTokens: 10 };
  assert.deepEqual(openAI.result(openAIResults.succeeded("a", "Hi")), {
    id: "a",
    reply: { text: "Hi", truncated: false, usage },
  });
  assert.deepEqual(claude.result(anthropicResults.succeeded("a", "H", "max_tokens")).reply, {
    text: "H",
    truncated: true,
    usage,
  });
  assert.equal(claude.result(anthropicResults.succeeded("a", "", "refusal")).reply.refused, true);
  assert.match(claude.result(anthropicResults.succeeded("a", "{", "schema_enforcement_failed")).failure, /schema/);
  assert.match(claude.result({ custom_id: "a", result: { type: "canceled" } }).failure, /canceled/);
  // As vLLM's runner reports a prompt that is too long.
  const tooLong = {
    custom_id: "a",
    response: { status_code: 400, body: null },
    error: { error: { message: "Too long" } },
  };
  assert.match(openAI.result(tooLong).failure, /Too long/);
  assert.match(openAI.result({ custom_id: "a", response: { status_code: 200, body: {} } }).failure, /no reply/);
  const filtered = { custom_id: "a", response: { status_code: 400, body: { error: { code: "content_filter" } } } };
  assert.equal(openAI.result(filtered).reply.refused, true);
  for (const line of [null, 7, openAI.request("a", request), anthropicResults.expired("a")])
    assert.equal(openAI.result(line), undefined);
});
