import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { openAICompatible } from "thoughtgraph/models";
import { answers, openStream, schemaWith, scripted, streams } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";

const { openai } = dialects;
const reason = new Error("Stop");
const isReason = (error) => error === reason;
const request = { id: "a", prompt: "Hi" };
const modelOver = (fetch, options) => openAICompatible({ baseURL: "http://127.0.0.1", model: "m", fetch, ...options });

test("waits as long as the provider asks, and an abort ends the wait", async (t) => {
  for (const [headers, body, waitMs] of [
    [{ "retry-after-ms": "61500", "retry-after": "1" }, "", 61_500],
    [{ "retry-after": "90" }, "", 90_000],
    [{ "retry-after": "0.5" }, "", 500],
    [{ "retry-after": "Mon, 01 Jan 2024 00:01:00 GMT", date: "Mon, 01 Jan 2024 00:00:00 GMT" }, "", 60_000],
    [{}, { error: { details: [{ retryDelay: "45.8s" }] } }, 45_800],
    [{}, { error: { metadata: { headers: { "Retry-After": "120" } } } }, 120_000],
    [{}, { error: { message: "Used 5034, Requested 1443. Please try again in 4.77s. Need more?" } }, 4770],
    [{}, { error: { message: "Please try again in 1m2.5s" } }, 62_500],
    [{}, { error: { message: "Please try again in 520ms." } }, 520],
    [{}, { error: { message: "Please retry after 20 seconds. Ask for 5 more" } }, 20_000],
    [{ "retry-after": "5" }, { error: { message: "Please try again in 4.77s" } }, 5000],
    [{ "retry-after": "soon" }, "", 1],
    [{ "retry-after": "-5" }, "", 1],
  ]) {
    const { ask, requests } = await scripted(t, openai, [answers(429, body, headers)]);
    const controller = new AbortController();
    const seen = [];
    const onRetry = (retry) => {
      seen.push([retry.waitMs, retry.rateLimited]);
      queueMicrotask(() => controller.abort(reason));
    };
    await assert.rejects(ask({ signal: controller.signal, onRetry }), isReason);
    assert.deepEqual([seen, requests.length], [[[waitMs, true]], 1]);
  }
});

test("too long a wait is reported, not waited", async (t) => {
  const { ask } = await scripted(t, openai, [answers(429, "", { "retry-after": "3600" })]);
  await assert.rejects(ask(), { code: "rate_limited", message: /wait of 3600 s/ });
});

test("credit that other requests hold is waited for, as a rate limit", async (t) => {
  const held = { error: { message: "Not now", code: 402, metadata: { reason: "in_flight_budget_exhausted" } } };
  const steps = [answers(402, held, { "retry-after": "0.002" }), streams(openai, "ok")];
  const { ask, retries } = await scripted(t, openai, steps);
  assert.equal((await ask()).text, "ok");
  assert.deepEqual([retries[0].waitMs, retries[0].rateLimited], [2, true]);
});

for (const [name, fetch, inPage] of [
  ["no wait", async () => new Response("", { status: 429 })],
  ["too short a wait", async () => new Response("Please try again in 20ms", { status: 429 })],
  ["nothing that a page may read", () => Promise.reject(new TypeError("Failed to fetch")), true],
]) {
  test(`a limit that states ${name} is waited out for well over a minute`, async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    t.mock.method(Math, "random", () => 0.999);
    if (inPage) globalThis.document = {};
    t.after(() => delete globalThis.document);
    const limited = t.mock.fn(fetch);
    limited.mock.mockImplementationOnce(async () => Response.json(openai.whole("ok")));
    const model = modelOver(limited, { baseURL: "https://127.0.0.1" });
    await model(request);
    let waited = 0;
    const onRetry = ({ waitMs }) => {
      waited += waitMs;
      queueMicrotask(() => t.mock.timers.tick(waitMs));
    };
    await assert.rejects(model({ ...request, onRetry }), { message: /Tried 11 times/ });
    assert.ok(waited > 110_000, `${waited} ms`);
  });
}

test("the backoff doubles up to a ceiling", async (t) => {
  t.mock.method(Math, "random", () => 0);
  const { ask, retries } = await scripted(t, openai, [answers(500, "")], { maxRetries: 6 });
  await assert.rejects(ask(), { code: "provider_error" });
  assert.deepEqual(
    retries.map(({ waitMs }) => waitMs),
    [1, 2, 4, 8, 16, 16],
  );
  assert.ok(retries.every(({ rateLimited }) => !rateLimited));
});

test("silence meets the idle timeout, and a trickle only the total one", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const [trickles, message] of [
    [false, /nothing for 2 s/],
    [true, /not finish in 10 s/],
  ]) {
    let body;
    const fetch = async () => new Response(new ReadableStream({ start: (controller) => (body = controller) }));
    const model = modelOver(fetch, { idleTimeoutMs: 2000, timeoutMs: 10_000, maxRetries: 0 });
    const failed = assert.rejects(model(request), { code: "timeout", message });
    for (let second = 0; second < 10; second++) {
      await turn();
      if (trickles) body.enqueue(Buffer.from(": keep-alive\n\n"));
      await turn();
      t.mock.timers.tick(1000);
    }
    await failed;
  }
});

for (const [name, dialect] of Object.entries(dialects)) {
  test(`${name}: an abort in an endless reply closes the connection, and the next request is answered`, async (t) => {
    let closed;
    const loop = (response) => {
      const [, piece] = dialect.events("la la ");
      const timer = setInterval(() => response.write(piece.repeat(5)), 1);
      closed = once(openStream(response), "close").then(() => clearInterval(timer));
    };
    const steps = [loop, streams(dialect, "ok")];
    const { ask, requests, retries } = await scripted(t, dialect, steps, { maxConnections: 1 });
    const controller = new AbortController();
    const pieces = [];
    const onText = (piece) => pieces.push(piece) === 7 && controller.abort(reason);
    const schema = schemaWith("song");
    await assert.rejects(ask({ schema, signal: controller.signal, onText }), isReason);
    await closed;
    assert.equal((await ask({ schema })).text, "ok");
    assert.deepEqual([pieces, retries], [Array(7).fill("la "), []]);
    assert.deepEqual(
      requests.map(({ body }) => dialect.schemaOf(body)),
      [schema, schema],
    );
  });
}

test("an abort needs no help from fetch, and an earlier one sends nothing", async (t) => {
  const fetch = t.mock.fn(() => new Promise(() => {}));
  const controller = new AbortController();
  const { signal } = controller;
  const asked = Array.from({ length: 20 }, () => modelOver(fetch)({ ...request, signal }));
  await turn();
  assert.equal(getEventListeners(signal, "abort").length, 1);
  controller.abort(reason);
  asked.push(modelOver(fetch)({ ...request, signal }));
  await Promise.all(asked.map((each) => assert.rejects(each, isReason)));
  assert.equal(fetch.mock.callCount(), 20);
});

test("what onText throws comes out as it is, with no retry", async (t) => {
  const { ask, requests } = await scripted(t, openai, [streams(openai, "ok")]);
  const onText = () => {
    throw reason;
  };
  await assert.rejects(ask({ onText }), isReason);
  assert.equal(requests.length, 1);
});

test("in a page, models share six connections to a host, and the queue uses up no timeout", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  globalThis.document = {};
  t.after(() => delete globalThis.document);
  const open = [];
  const fetch = () => new Promise((resolve) => open.push(() => resolve(Response.json(openai.whole("ok")))));
  const ask = (signal) => modelOver(fetch, { idleTimeoutMs: 1500, maxRetries: 0 })({ ...request, signal });
  const controller = new AbortController();
  const asked = Array.from({ length: 14 }, () => ask());
  const withdrawn = ask(controller.signal);
  controller.abort(reason);
  await assert.rejects(withdrawn, isReason);

  const waves = [];
  for (let wave = 0; wave < 3; wave++) {
    for (let turns = 0; turns < 5; turns++) await turn();
    t.mock.timers.tick(1000);
    waves.push(open.length);
    for (const answer of open.splice(0)) answer();
  }
  assert.deepEqual(waves, [6, 6, 2]);
  await Promise.all(asked);
});
