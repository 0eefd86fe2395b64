// The cap on a reply: it is a budget, and servers have limits of their own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "thoughtgraph";
import { answers, scripted, sendJson, streams } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";
import { sendReply } from "./faulty-server-local.mjs";

const { openai, anthropic, gemini } = dialects;
const good = streams(openai, "ok");
const said = (message, more) => ({ error: { message, ...more } });
const capsIn = (requests) => requests.map(({ body }) => body.max_tokens);
const thinking = (budget_tokens) => ({ type: "enabled", budget_tokens });
const config = (generationConfig) => ({ generationConfig });

// The user's extraBody, the request's cap, and what the body then has beside the model and the prompt.
for (const [dialect, extraBody, maxTokens, expected] of [
  [anthropic, { max_tokens: 500 }, undefined, { max_tokens: 500 }],
  [anthropic, { max_tokens: 500 }, 9000, { max_tokens: 500 }],
  [anthropic, { max_tokens: 32_000 }, undefined, { max_tokens: 32_000 }],
  [anthropic, { max_tokens: 32_000 }, 500, { max_tokens: 500 }],
  [anthropic, { thinking: thinking(10_000) }, undefined, { max_tokens: 16_384, thinking: thinking(10_000) }],
  [anthropic, { thinking: thinking(10_000) }, 5000, { max_tokens: 5000, thinking: thinking(2500) }],
  [anthropic, { thinking: thinking(10_000) }, 500, { max_tokens: 500 }],
  [openai, { max_tokens: 500 }, 9000, { max_tokens: 500 }],
  [openai, { max_completion_tokens: 500 }, undefined, { max_completion_tokens: 500 }],
  [openai, { max_completion_tokens: 9000 }, 500, { max_tokens: 500, max_completion_tokens: 500 }],
  [openai, { n_predict: -1, n: 4 }, 500, { max_tokens: 500, n_predict: 500, n: 1 }],
  [openai, { reasoning: { max_tokens: 9000 } }, 4000, { max_tokens: 4000, reasoning: { max_tokens: 2000 } }],
  [gemini, config({ maxOutputTokens: 500 }), 9000, config({ maxOutputTokens: 500 })],
  [gemini, config({ candidateCount: 4 }), 500, config({ maxOutputTokens: 500, candidateCount: 1 })],
  [gemini, { generation_config: { max_output_tokens: 9000 } }, 500, config({ maxOutputTokens: 500 })],
]) {
  test(`${dialect.adapter.name} with ${JSON.stringify(extraBody)} and a cap of ${maxTokens}`, async (t) => {
    const { ask, requests, warnings } = await scripted(t, dialect, [streams(dialect, "ok")], { extraBody });
    await ask({ maxTokens });
    const { model, messages, contents, stream, stream_options, ...rest } = requests[0].body;
    assert.deepEqual(rest, expected);
    const thinksLess = Boolean(maxTokens && (extraBody.thinking || extraBody.reasoning));
    assert.deepEqual(
      warnings.map(({ code }) => code),
      thinksLess ? ["thinking_lowered"] : [],
    );
  });
}

test("the user's own cap goes under the name that the server takes", async (t) => {
  const unknown = answers(400, said("'max_tokens' is not supported. Use 'max_completion_tokens' instead."));
  const step = (response, { body }) => ("max_tokens" in body ? unknown : good)(response);
  const { ask, requests } = await scripted(t, openai, [step], { extraBody: { max_tokens: 500 } });
  await ask();
  assert.equal(requests[1].body.max_completion_tokens, 500);
});

// Status, complaint, and the caps sent for two requests that can each afford 100,000 tokens.
for (const [status, complaint, caps] of [
  [400, "max_tokens is too large: 100000. This model supports at most 4096 completion tokens", [1e5, 4096, 4096]],
  [400, "max_tokens: 100000 > 4096, which is the maximum allowed for m-20250219", [1e5, 4096, 4096]],
  [400, "`max_tokens` must be less than or equal to `4096`, less than the `context_window`", [1e5, 4096, 4096]],
  [400, "the valid range of max_tokens is [1, 4096]", [1e5, 4096, 4096]],
  [400, "maxOutputTokens of 100000, but the range is from 1 (inclusive) to 4097 (exclusive)", [1e5, 4096, 4096]],
  [422, "max_tokens is out of range", [1e5, 65536, 32768, 16384, 8192, 4096, 4096]],
  [400, "maximum context length is 4096 tokens. However, you requested 100001 tokens", [1e5, 4095, 1e5, 4095]],
  [413, "Request too large on tokens per minute: Limit 4096, Requested 100001", [1e5, 2048, 2048]],
  [429, "Rate limit on tokens per day (TPD): Limit 200000, Used 196999, Requested 100001", [1e5, 3000, 1e5, 3000]],
  [402, "You requested up to 100000 tokens, but can only afford 3000", [1e5, 3000, 1e5, 3000]],
]) {
  test(`lowers the cap after: ${complaint}`, async (t) => {
    const step = (response, { body }) => (body.max_tokens > 4096 ? answers(status, said(complaint)) : good)(response);
    const { ask, requests, retries } = await scripted(t, openai, [step]);
    await ask({ maxTokens: 1e5 });
    await ask({ maxTokens: 1e5 });
    assert.deepEqual([capsIn(requests), retries], [caps, []]);
  });
}

test("sends a cap that the credit covers, where none was sent before", async (t) => {
  const complaint = said("You requested up to 65536 tokens, but can only afford 30104");
  const { ask, requests } = await scripted(t, openai, [answers(402, complaint), good]);
  assert.deepEqual([(await ask()).text, capsIn(requests)], ["ok", [undefined, 30_104]]);
});

test("a prompt that is too long with any cap fails as such", async (t) => {
  const complaint = said("maximum context length is 4096 tokens. However, you requested 9000 tokens");
  const { ask, requests } = await scripted(t, openai, [answers(400, complaint)]);
  await assert.rejects(ask({ prompt: "x".repeat(30_000), maxTokens: 1e5 }), { code: "prompt_too_long" });
  assert.deepEqual(capsIn(requests), [1e5, 512, 256]);
});

test("an error that says that the reply met its cap is a reply that was cut off", async (t) => {
  for (const body of [
    said("Could not finish the message because max_tokens was reached. Please try again with higher max_tokens."),
    said("Failed", { code: "json_validate_failed", failed_generation: "max completion tokens reached before the end" }),
  ]) {
    const { ask, requests, warnings } = await scripted(t, openai, [answers(400, body)]);
    assert.deepEqual(await ask({ maxTokens: 2000 }), { text: "", truncated: true, usage: { completionTokens: 2000 } });
    assert.deepEqual([requests.length, warnings[0].code], [1, "no_room_to_answer"]);
  }
});

test("a cap that is too small is not lowered", async (t) => {
  const { ask, requests } = await scripted(t, openai, [answers(400, said("max_tokens is too small for this model"))]);
  await assert.rejects(ask({ maxTokens: 2000 }), { code: "bad_request" });
  assert.equal(requests.length, 1);
});

test("a budget counts what the provider bills for the user's own key on OpenRouter", async (t) => {
  const usage = {
    prompt_tokens: 200,
    completion_tokens: 20,
    cost: 0,
    cost_details: { upstream_inference_cost: 0.0022 },
  };
  const { model, requests } = await scripted(t, openai, [answers(200, { ...openai.whole("[1]"), usage })]);
  const problem = { task: "sorting", method: "tot", input: { numbers: [2, 1] }, options: { samples: 50 } };
  const result = await solve(problem, { model, budget: { cost: 0.02 }, prices: { prompt: 10, completion: 10 } });
  assert.equal(result.status, "waiting");
  assert.ok(requests.length > 0 && requests.length * 0.0022 <= 0.02, `${requests.length} requests`);
});

/** Groq admits a request if its cap fits what is left of the minute's tokens. */
function groq({ limit, used = 0, replyTokens = 100 }) {
  return (response, { body: { max_tokens: cap } }) => {
    const refuse = (status, message) => sendJson(response, status, said(message));
    const figures = `on tokens per minute (TPM): Limit ${limit},`;
    if (cap > 32_768) return refuse(400, "`max_tokens` must be less than or equal to `32768`");
    if (cap + 50 > limit) return refuse(413, `Request too large ${figures} Requested ${cap + 50}`);
    if (used + cap + 50 > limit) return refuse(429, `Limit reached ${figures} Used ${used}, Requested ${cap + 50}.`);
    used += 50 + replyTokens;
    sendReply(response, 50, replyTokens);
  };
}

test("with a generous budget, only the first of eight requests finds out what Groq takes", async (t) => {
  // The others wait for the first for a while only, which must not pass on a slow machine.
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { ask, requests } = await scripted(t, openai, [groq({ limit: 8000 })]);
  await Promise.all(Array.from({ length: 8 }, () => ask({ maxTokens: 1e6 })));
  assert.deepEqual(capsIn(requests), [1e6, 32_768, ...Array(8).fill(4000)]);
});

test("when the minute's tokens run low, a budget's cap shrinks, but not below what replies have needed", async (t) => {
  const { ask, requests } = await scripted(t, openai, [groq({ limit: 8000, used: 3500, replyTokens: 500 })]);
  for (let count = 0; count < 3; count++) await ask({ maxTokens: 9000 });
  assert.deepEqual(capsIn(requests), [9000, 4000, 4000, 1500, 1500]);
});

test("the minute's limit is found out again after a while, since the plan may have changed", async (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const { ask, requests } = await scripted(t, openai, [groq({ limit: 8000 }), good]);
  await ask({ maxTokens: 9000 });
  t.mock.timers.tick(3_600_000);
  await ask({ maxTokens: 9000 });
  assert.deepEqual(capsIn(requests), [9000, 4000, 9000]);
});

test("a first request that gets no headers holds the others back for 2 s only, and no cap is lowered", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { ask, requests } = await scripted(t, openai, [() => t.mock.timers.tick(2000), good]);
  const controller = new AbortController();
  const first = ask({ maxTokens: 1e6, signal: controller.signal });
  assert.equal((await ask({ maxTokens: 1e6 })).text, "ok");
  controller.abort();
  await assert.rejects(first, { name: "AbortError" });
  assert.deepEqual(capsIn(requests), [1e6, 1e6]);
});
