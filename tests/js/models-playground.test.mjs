// The playground's wrappers of a model, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { schemaWith } from "./faulty-server.mjs";

async function importSource(name) {
  const path = fileURLToPath(new URL(`../../web/src/models/${name}`, import.meta.url));
  return (await runnerImport(path)).module;
}

const { wllamaModel } = await importSource("wllama-model.ts");

const schema = schemaWith("name");
const request = { id: "a", prompt: "Hi", schema };

const chunk = (content, finish_reason = null) => ({ choices: [{ index: 0, delta: { content }, finish_reason }] });
const replies = ({ onData }) => {
  onData(chunk("ok"));
  onData({ ...chunk(null, "stop"), usage: { prompt_tokens: 11, completion_tokens: 7 } });
};
const fails = (message) => () => {
  throw new Error(message);
};

/** A stand-in for wllama that takes each step in turn, and then repeats the last. */
function inBrowser(steps, unloaded = new AbortController().signal) {
  const calls = [];
  const warnings = [];
  const createChatCompletion = async (call) => steps[Math.min(calls.push(call), steps.length) - 1](call);
  const model = wllamaModel({ createChatCompletion }, unloaded, ({ message }) => warnings.push(message));
  const sent = () => calls.map((call) => call.response_format?.json_schema.schema);
  return { model, calls, sent, warnings };
}

test("the in-browser model gets the schema and a cap, and gives its usage", async () => {
  const { model, calls, sent } = inBrowser([replies]);
  const usage = { promptTokens: 11, completionTokens: 7 };
  assert.deepEqual(await model(request), { text: "ok", truncated: false, usage });
  const [{ messages, max_tokens, stream }] = calls;
  assert.deepEqual([messages, max_tokens, stream, sent()], [[{ role: "user", content: "Hi" }], 1536, true, [schema]]);
});

test("the in-browser model goes on without a schema that it cannot use", async () => {
  const { model, sent, warnings } = inBrowser([fails("Invalid magic number"), replies]);
  for (let count = 0; count < 2; count++) assert.equal((await model(request)).text, "ok");
  assert.deepEqual([sent(), warnings.length], [[schema, undefined, undefined], 1]);
  assert.match(warnings[0], /^The in-browser model reported an error/);
});

test("the in-browser model's failures keep their own advice", async () => {
  for (const [said, unloaded, code, message] of [
    ["exceeds the available context size", undefined, "prompt_too_long", /does not fit the in-browser model/],
    ["Out of memory", undefined, "provider_error", /failed \(Out of memory\)\. Load it again/],
    ["No worker", AbortSignal.abort(), "provider_error", /it was unloaded/],
  ]) {
    const { model, warnings } = inBrowser([fails(said)], unloaded);
    await assert.rejects(model(request), { code, message });
    assert.deepEqual(warnings, []);
  }
});

test("an abort stops the in-browser model's reply, and it answers the next request", async () => {
  let generating = true;
  async function loops({ abortSignal, onData }) {
    try {
      for (; ; await turn()) {
        abortSignal.throwIfAborted();
        onData(chunk("la "));
      }
    } finally {
      generating = false;
    }
  }
  const { model, sent } = inBrowser([loops, replies]);
  const controller = new AbortController();
  const pieces = [];
  const onText = (piece) => pieces.push(piece) === 3 && controller.abort();
  await assert.rejects(model({ ...request, signal: controller.signal, onText }), { name: "AbortError" });
  await turn();
  assert.deepEqual([generating, pieces], [false, Array(3).fill("la ")]);
  assert.equal((await model(request)).text, "ok");
  assert.deepEqual(sent(), [schema, schema]);
});
