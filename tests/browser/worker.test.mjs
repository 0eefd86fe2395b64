// What passes between the page and its workers. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const importSource = async (path) =>
  (await runnerImport(fileURLToPath(new URL(`../../web/src/${path}`, import.meta.url)))).module;
const { ChangeReader, ChangeWriter } = await importSource("worker/changes.ts");
const { modelAt, serveModel } = await importSource("worker/model-port.ts");
const { wllamaModel } = await importSource("models/wllama-model.ts");

const long = (letter) => letter.repeat(10_000);

test("each value arrives as it was, whatever came before it", () => {
  const [writer, reader] = [new ChangeWriter(), new ChangeReader()];
  const odd = JSON.parse(`{"__proto__": ["#0", "${long("a")}"], "#1": "#", "n": null}`);
  const list = Array(100).fill(1);
  for (const value of [odd, [list, JSON.stringify(list)], "#0", [odd, long("b")], [], odd, { a: [[odd], [odd]] }]) {
    assert.deepEqual(reader.read(structuredClone(writer.write(value))), value);
  }
});

test("only what is new is sent, and the rest stays the same object", () => {
  const [writer, reader] = [new ChangeWriter(), new ChangeReader()];
  const rows = (...letters) =>
    letters.map((id) => ({ id, list: Array(100).fill(id), shared: long("s"), own: long(id) }));
  const before = reader.read(writer.write(rows("a", "b", "c")));
  const changes = writer.write(rows("a", "d", "c"));
  assert.ok(JSON.stringify(changes).length < 12_000);
  assert.equal(changes.dropped.length, changes.added.length);
  assert.equal(reader.read(changes)[2].list, before[2].list);
});

function throughPort(t, model) {
  const remote = modelAt(serveModel(model));
  t.after(() => remote.close());
  return remote;
}

test("a model's text, retries and reply reach a worker in their order, and an abort reaches the model", async (t) => {
  const model = throughPort(t, async ({ prompt, maxTokens, signal, onText, onRetry }) => {
    onText("a");
    onRetry({ reason: "Busy", waitMs: 5, rateLimited: true });
    onText("b");
    if (prompt === "hang") await new Promise((_, reject) => signal.addEventListener("abort", reject));
    return { text: `${prompt} ${maxTokens}`, promptCut: true };
  });
  const heard = [];
  const onRetry = ({ reason }) => heard.push(reason);
  heard.push(await model({ id: "a", prompt: "Hi", maxTokens: 9, onText: (text) => heard.push(text), onRetry }));
  assert.deepEqual(heard, ["a", "Busy", "b", { text: "Hi 9", promptCut: true }]);

  const controller = new AbortController();
  const stopped = model({ id: "b", prompt: "hang", signal: controller.signal, onText: () => controller.abort() });
  await assert.rejects(stopped, { name: "AbortError" });
});

test("the in-browser model's limits and the code of its errors reach a worker", async (t) => {
  const createChatCompletion = () => Promise.reject(new Error("exceeds the available context size"));
  const model = throughPort(
    t,
    wllamaModel({ createChatCompletion }, new AbortController().signal, () => {}, 2048),
  );
  assert.deepEqual(await model.limits(), { contextTokens: 2048, replyTokens: 1536 });
  await assert.rejects(model({ id: "a", prompt: "Hi" }), { code: "prompt_too_long", message: /does not fit/ });
});
