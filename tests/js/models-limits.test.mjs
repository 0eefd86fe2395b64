import assert from "node:assert/strict";
import { test } from "node:test";
import { openAICompatible } from "thoughtgraph/models";
import { answers, openStream, scripted, startServer } from "./faulty-server.mjs";
import { dialects } from "./faulty-server-dialects.mjs";
import { llamaRoutes, onOllama } from "./faulty-server-local.mjs";

const { openai, anthropic, gemini } = dialects;
const listing = (entry) => ({ "/v1/models": { data: [null, { id: "other", context_length: 999 }, entry] } });
const openRouter = listing({
  id: "m",
  context_length: 200_000,
  top_provider: { context_length: 64_000, max_completion_tokens: 8000 },
});
const groq = listing({ id: "m", context_window: 131_072, max_completion_tokens: 32_768 });
const lmStudio = (loaded_instances) => ({
  ...listing({ id: "m", owned_by: "organization_owner" }),
  "/api/v1/models": { models: [{ key: "m", max_context_length: 131_072, loaded_instances }] },
});
const claude = { "/v1/models/m": { max_input_tokens: 200_000, max_tokens: 64_000 } };
const limits = (contextTokens, replyTokens) => JSON.parse(JSON.stringify({ contextTokens, replyTokens }));

// The server, its dialect and routes, the adapter's options, its limits, and the requests that it takes to learn them.
for (const [name, dialect, routes, options, expected, count] of [
  ["llama-server", openai, llamaRoutes(4096), {}, limits(4096), 2],
  ["llama-server with no /props", openai, { ...llamaRoutes(4096), "/props": undefined }, {}, limits(4096), 2],
  ["llama-server with no list", openai, { "/props": llamaRoutes(4096)["/props"] }, {}, limits(4096), 4],
  ["llama-server, as Anthropic", anthropic, llamaRoutes(4096), {}, limits(4096, 16_384), 3],
  ["vLLM", openai, listing({ id: "m", max_model_len: 16_384 }), {}, limits(16_384), 1],
  ["OpenRouter", openai, openRouter, {}, limits(64_000, 8000), 1],
  ["OpenRouter, with a suffix", openai, openRouter, { model: "m:nitro" }, limits(64_000, 8000), 1],
  ["OpenRouter, with a lower cap", openai, openRouter, { maxTokens: 500 }, limits(64_000, 500), 1],
  ["Groq", openai, groq, { extraBody: { max_completion_tokens: 700 } }, limits(131_072, 700), 1],
  ["LM Studio", openai, lmStudio([{ id: "m", config: { context_length: 4096 } }]), {}, limits(4096), 2],
  ["LM Studio with nothing loaded", openai, lmStudio([]), {}, {}, 2],
  ["Anthropic", anthropic, claude, {}, limits(200_000, 16_384), 1],
  ["Anthropic, with a higher cap", anthropic, claude, { maxTokens: 1e5 }, limits(200_000, 64_000), 1],
  ["Gemini", gemini, { "/v1/models/m": { inputTokenLimit: 1e6, outputTokenLimit: 8192 } }, {}, limits(1e6, 8192), 1],
  ["a server that does not tell", openai, {}, { maxTokens: 500 }, limits(undefined, 500), 4],
  ["a list without the model", openai, listing({ id: "mm", max_model_len: 5000 }), {}, {}, 4],
  ["figures that are none", openai, listing({ id: "m", max_model_len: "8k", context_length: -1 }), {}, {}, 4],
]) {
  test(`limits of ${name}`, async (t) => {
    const { model, probes, requests } = await scripted(t, dialect, [], { apiKey: "secret", ...options }, routes);
    assert.deepEqual([await model.limits(), probes.length, requests.length], [expected, count, 0]);
    for (const { headers } of probes) assert.match(Object.values(headers).join(), /secret/);
  });
}

test("Ollama is asked to load the model, with no prompt, and asked afresh each time", async (t) => {
  for (const plain of [false, true]) {
    const { model, probes, requests, settings } = await onOllama(t, { plain });
    assert.deepEqual(await model.limits(), limits(4096));
    assert.deepEqual([probes.length, requests], [plain ? 6 : 4, []]);
    assert.deepEqual(probes.map(({ body }) => body).filter(Boolean), [{ model: "m", stream: false }]);
    Object.assign(settings, { context: 16_384, loaded: false });
    assert.deepEqual(await model.limits(), limits(16_384));
  }
});

test("a model in Ollama's cloud is sent nothing", async (t) => {
  const { model, probes } = await onOllama(t, {}, { model: "m:120b-cloud" });
  assert.deepEqual([await model.limits(), probes.filter(({ body }) => body)], [{}, []]);
});

test("the path and the query of baseURL are kept, as a proxy needs", async (t) => {
  const { baseURL, probes } = await startServer(t, undefined, { "/local/props": llamaRoutes(2048)["/props"] });
  const model = openAICompatible({ baseURL: baseURL.replace("/v1", "/local/v1/chat/completions?a=1"), model: "m" });
  assert.deepEqual(await model.limits(), limits(2048));
  assert.ok(probes.every(({ url }) => /^\/local\/.*\?a=1$/.test(url)));
});

test("a hosted service is asked only for its list, and Groq's context is one that its free plan allows", async (t) => {
  for (const [host, routes, expected] of [
    ["api.openai.com", listing({ id: "m" }), {}],
    ["api.groq.com", groq, limits(8192, 32_768)],
  ]) {
    const { baseURL, probes } = await startServer(t, undefined, routes);
    const toLoopback = (url, init) => fetch(new URL(new URL(url).pathname, baseURL), init);
    const model = openAICompatible({ baseURL: `https://${host}/v1`, model: "m", fetch: toLoopback });
    assert.deepEqual([await model.limits(), probes.length], [expected, 1]);
  }
});

test("no answer makes limits throw, and a redirect is not followed", async (t) => {
  const other = await startServer(t, undefined, openRouter);
  for (const route of [
    answers(307, "", { location: `${other.baseURL}/models` }),
    answers(401, { error: { message: "No" } }),
    answers(200, "<!doctype html>"),
    answers(200, "null"),
    answers(200, { data: 5, models: [7, null, { loaded_instances: [null, 1] }], default_generation_settings: "x" }),
    (response) => response.destroy(),
  ]) {
    const paths = ["/v1/models", "/v1/models/m", "/props", "/api/ps", "/api/generate", "/api/v1/models"];
    const routes = Object.fromEntries(paths.map((path) => [path, route]));
    for (const dialect of Object.values(dialects)) {
      const { model } = await scripted(t, dialect, [], { maxTokens: 500 }, routes);
      assert.deepEqual(await model.limits(), { replyTokens: 500 });
    }
  }
  assert.deepEqual(other.probes, []);
});

test("a server that hangs is given up after 3 s and one request, and an abort ends the wait", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let onProbe;
  const hang = (response) => openStream(response).write("{", () => onProbe());
  const { model, probes } = await scripted(t, openai, [], {}, { "/v1/models": hang });
  onProbe = () => t.mock.timers.tick(3000);
  assert.deepEqual([await model.limits(), probes.length], [{}, 1]);

  const controller = new AbortController();
  onProbe = () => controller.abort();
  await assert.rejects(model.limits({ signal: controller.signal }), { name: "AbortError" });
});
