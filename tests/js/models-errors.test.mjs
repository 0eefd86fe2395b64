import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { ThoughtGraphError } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { answers, scripted, sendEvents, sendJson, startServer, streams } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";

const { openai } = dialects;
const good = streams(openai, "ok");
const said = (message, more) => ({ error: { message, ...more } });
const quota = (quotaId) => said("Check your plan and billing", { details: [{ violations: [{ quotaId }] }] });

// Status, body, code, and the number of requests when two retries are allowed.
const errors = [
  [401, said("Wrong"), "bad_key", 1],
  [403, "", "bad_key", 1],
  [400, said("Wrong", { details: [{ reason: "API_KEY_INVALID" }] }), "bad_key", 1],
  [402, said("Insufficient Balance"), "quota_exhausted", 1],
  [429, said("Spent", { type: "insufficient_quota" }), "quota_exhausted", 1],
  [429, said("Spent", { code: "credit_balance_exhausted" }), "quota_exhausted", 1],
  [429, said("Spent", { code: "project_spend_limit_exceeded" }), "quota_exhausted", 1],
  [429, said("Spent", { code: "organization_usage_limit_exceeded" }), "quota_exhausted", 1],
  [429, said("Spent", { details: { error_code: "enforced_spend_limit_reached" } }), "quota_exhausted", 1],
  [400, said("Your credit balance is too low"), "quota_exhausted", 1],
  [400, said("You have reached your specified workspace API usage limits"), "quota_exhausted", 1],
  [429, quota("GenerateRequestsPerDayPerProject"), "quota_exhausted", 1],
  [429, quota("GenerateRequestsPerMinutePerProject"), "rate_limited", 3],
  [429, said("Rate limit exceeded: free-models-per-day. Add 10 credits"), "quota_exhausted", 1],
  [429, said("Rate limit exceeded: free-models-per-min."), "rate_limited", 3],
  [429, said("Rate limit on tokens per day (TPD): Limit 100000, Used 99990, Requested 90"), "quota_exhausted", 1],
  [429, said("Rate limit on requests per day (RPD): Limit 1000. Try again in 1m26s"), "quota_exhausted", 1],
  [429, said("Over 30 requests per minute. Upgrade for more requests per day"), "rate_limited", 3],
  [403, said("Key limit exceeded (total limit)"), "quota_exhausted", 1],
  [402, said("Not now", { metadata: { reason: "in_flight_budget_exhausted" } }), "rate_limited", 3],
  [402, said("You requested up to 65536 tokens, but can only afford 12"), "quota_exhausted", 1],
  [500, said("Context size has been exceeded."), "provider_error", 3],
  [404, { error: 'model "m" not found, try pulling it first' }, "unknown_model", 1],
  [404, said("model: m", { type: "not_found_error" }), "unknown_model", 1],
  [404, "404 page not found", "bad_request", 1],
  [400, said("Unsupported value: 'temperature'"), "bad_request", 1],
  [400, said("Long", { code: "context_length_exceeded" }), "prompt_too_long", 1],
  [400, said("prompt is too long: 210000 tokens > 200000 maximum"), "prompt_too_long", 1],
  [500, said("the request exceeds the available context size"), "prompt_too_long", 1],
  [429, said("Request too large for m on tokens per min"), "prompt_too_long", 1],
  [408, "", "timeout", 3],
  [409, "null", "provider_error", 3],
  [529, said("Overloaded"), "provider_error", 3],
  [200, said("No credit", { code: 402 }), "quota_exhausted", 1],
  [200, said("Busy", { code: 429 }), "rate_limited", 3],
  [200, { error: "Crashed" }, "provider_error", 3],
  [200, { choices: [{ error: { code: 401, message: "Wrong" } }] }, "bad_key", 1],
  [200, { x_groq: { error: "over_capacity" } }, "provider_error", 3],
  [200, openai.whole("[1", "insufficient_system_resource"), "provider_error", 3],
  [200, { choices: [null] }, "provider_error", 3],
  [200, '{"choices": [', "provider_error", 3],
  [200, "", "provider_error", 3],
  [200, 'error: {"code":400,"message":"exceeds the context size"}\n\n', "prompt_too_long", 1],
  [200, "<!doctype html>", "bad_request", 1],
];

for (const [status, body, code, count] of errors) {
  test(`${status} ${JSON.stringify(body)} is ${code}`, async (t) => {
    const { ask, requests } = await scripted(t, openai, [answers(status, body)], { maxRetries: 2 });
    await assert.rejects(ask(), (error) => error instanceof ThoughtGraphError && error.code === code);
    assert.equal(requests.length, count);
  });
}

test("a message says who failed, why, and what to do", async (t) => {
  const { ask, baseURL } = await scripted(t, openai, [answers(429, said("Slow down."))], { maxRetries: 1 });
  const advice = "Lower the concurrency, or try again later.";
  await assert.rejects(ask(), {
    message: `${baseURL}/chat/completions answered 429: Slow down. Tried 2 times. ${advice}`,
  });
});

test("x-should-retry overrides the status", async (t) => {
  const steps = [answers(400, "", { "x-should-retry": "true" }), answers(500, "", { "x-should-retry": "false" }), good];
  await assert.rejects((await scripted(t, openai, steps)).ask(), { code: "provider_error" });
});

test("a server that was never reached is given up soon, with advice on CORS", async () => {
  let calls = 0;
  const fetch = async () => {
    calls++;
    throw new TypeError("Failed to fetch");
  };
  const model = openAICompatible({ baseURL: "http://127.0.0.1", model: "m", retryDelayMs: 1, fetch });
  await assert.rejects(model({ id: "a", prompt: "Hi" }), { code: "network", message: /running.*CORS/ });
  assert.equal(calls, 3);
});

const apiKey = "zq81/Secret+Key=0123456789";

for (const [name, dialect] of Object.entries(dialects)) {
  test(`${name}: an echoed key reaches no error, retry or warning`, async (t) => {
    const echoes = [
      answers(500, said(`Bad ${apiKey} or ${encodeURIComponent(apiKey)}`)),
      answers(500, `${"x".repeat(385)} ${apiKey}`),
      answers(500, JSON.stringify({ echo: apiKey }).replace("/", "\\/")),
      answers(200, said(apiKey)),
      (response) => sendEvents(response, [`data: {"echo": "${apiKey.slice(0, -2)}`]),
      (response, { headers }) => sendJson(response, 401, { seen: [headers["x-gateway-token"], apiKey] }),
      streams(dialect, "ok", apiKey),
    ];
    const headers = { "X-Gateway-Token": "OtherSecret" };
    const { ask, retries, warnings } = await scripted(t, dialect, echoes, { apiKey, headers });
    const error = await ask().catch((thrown) => thrown);
    await ask();
    assert.deepEqual([error.code, retries.length, warnings.length], ["bad_key", 5, 1]);
    assert.doesNotMatch(inspect([error, retries, warnings], { depth: null, showHidden: true }), /zq81|Secret/);
  });

  test(`${name}: a redirect is not followed`, async (t) => {
    const other = await startServer(t, streams(dialect, "ok"));
    const { ask } = await scripted(t, dialect, [answers(307, "", { location: other.baseURL })], { apiKey });
    await assert.rejects(ask(), { code: "bad_request", message: new RegExp(`redirect.*${other.baseURL}`) });
    assert.deepEqual(other.requests, []);
  });
}

test("a key in what fetch throws, or in the address, is not passed on", async () => {
  const fetch = (url, init) => Promise.reject(new Error("Failed", { cause: new Error(url + inspect(init.headers)) }));
  const baseURL = "http://127.0.0.1/v1?key=QuerySecret";
  const model = openAICompatible({ baseURL, model: "m", apiKey, fetch, maxRetries: 0 });
  const error = await model({ id: "a", prompt: "Hi" }).catch((thrown) => thrown);
  assert.equal(error.code, "network");
  assert.doesNotMatch(inspect(error, { depth: null }), /Secret/);
});

test("bad options are named, and not quoted", () => {
  for (const bad of [
    { baseURL: "localhost:1234" },
    { baseURL: undefined },
    { baseURL: "http://me:Secret@127.0.0.1" },
    { model: "" },
    { apiKey: "Secret\nSecret" },
    { apiKey: "Secret…" },
    { headers: { a: "Secret\nSecret" } },
    { maxRetries: -1 },
    { timeoutMs: Number.NaN },
    { temperature: "1" },
    { maxConnections: 0 },
  ]) {
    assert.throws(
      () => openAICompatible({ baseURL: "http://127.0.0.1", model: "m", ...bad }),
      ({ code, message }) =>
        code === "invalid_argument" && message.startsWith(Object.keys(bad)[0]) && !message.includes("Secret"),
    );
  }
});

test("learns which fields a server refuses, also from overlapping requests", async (t) => {
  const complaints = {
    max_tokens: "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
    stream_options: "Extra inputs are not permitted: stream_options",
    stream: "Your organization must be verified to stream this model.",
  };
  const step = (response, { body }) => {
    const field = Object.keys(complaints).find((name) => name in body);
    return field ? sendJson(response, 400, said(complaints[field])) : sendJson(response, 200, openai.whole("ok"));
  };
  const { ask, requests } = await scripted(t, openai, [step]);
  await Promise.all([1, 2, 3].map(() => ask({ maxTokens: 1000 })));
  const before = requests.length;
  await ask({ maxTokens: 1000 });
  assert.deepEqual(
    requests.slice(before).map(({ body }) => body.max_completion_tokens),
    [1000],
  );
});

test("a server that refuses both names of the cap is not asked for ever", async (t) => {
  const { ask } = await scripted(t, openai, [answers(400, said("Unknown: max_tokens, max_completion_tokens"))]);
  await assert.rejects(ask({ maxTokens: 1000 }), { code: "bad_request" });
});
