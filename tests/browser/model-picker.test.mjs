import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import { button, field, hasFocus } from "./actions.mjs";
import { assertAccessible, sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const KEY = "key-for-the-first-server";
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

async function openProvider(t, baseURL, service = "Custom URL") {
  const page = await playground.open(t, { hash: "#compare" });
  await page.getByRole("radio", { name: "Provider" }).check();
  await field(page, "Service").selectOption(service);
  await field(page, "URL").fill(baseURL);
  await field(page, "Model name").fill("tiny");
  return page;
}

async function connect(page) {
  await page.getByRole("button", { name: "Test connection" }).click();
  await page.getByText("Connected: tiny").filter({ visible: true }).waitFor();
}

test("a key goes only to the URL that it was typed for, and is gone after a reload", async (t) => {
  const [first, second] = [await startModelServer(t, () => "OK"), await startModelServer(t, () => "OK")];
  const page = await openProvider(t, first.baseURL);
  await field(page, "API key").fill(KEY);
  await connect(page);
  await assertAccessible(page, "a provider's form");

  await field(page, "URL").fill(second.baseURL);
  assert.equal(await field(page, "API key").inputValue(), "");
  await connect(page);
  const keysAt = ({ requests }) => requests.map(({ authorization }) => authorization);
  await becomes(() => [keysAt(first), keysAt(second)], [[`Bearer ${KEY}`], [undefined]]);

  await field(page, "URL").fill(`${first.baseURL}?api_key=${KEY}`);
  assert.doesNotMatch(await stored(page), new RegExp(KEY));
  await page.reload();
  assert.equal(await field(page, "URL").inputValue(), first.baseURL);
  assert.equal(await field(page, "API key").inputValue(), "");
});

test("a key is stored when the user asks, until it is forgotten", async (t) => {
  const server = await startModelServer(t, () => "OK");
  const page = await openProvider(t, server.baseURL, "OpenAI");
  assert.ok(await page.getByRole("button", { name: "Test connection" }).isDisabled());
  await field(page, "API key").fill(KEY);
  await page.getByRole("checkbox", { name: "Keep the key" }).check();
  await page.reload();
  await connect(page);
  assert.equal(server.requests[0].authorization, `Bearer ${KEY}`);

  await page.getByRole("checkbox", { name: "Keep the key" }).uncheck();
  assert.doesNotMatch(await stored(page), new RegExp(KEY));
  await page.getByRole("checkbox", { name: "Keep the key" }).check();
  await page.getByRole("button", { name: "Forget 1 kept key" }).click();
  assert.doesNotMatch(await stored(page), new RegExp(KEY));
  assert.equal(await field(page, "API key").inputValue(), "");
});

test("a failed connection test says what to do, without the key", async (t) => {
  const server = await startModelServer(t, () => ({ status: 401, message: `Wrong key ${KEY}` }));
  const page = await openProvider(t, server.baseURL, "Ollama");
  await field(page, "API key").fill(KEY);
  await page.getByRole("button", { name: "Test connection" }).click();
  await becomes(() => page.getByRole("alert").innerText(), /Wrong key \[key\].*Check the API key/);

  const withoutCors = await serve(t, (_, response) => response.end());
  await field(page, "URL").fill(withoutCors);
  await page.getByRole("button", { name: "Test connection" }).click();
  assert.match(await page.getByRole("alert").filter({ hasText: "CORS" }).innerText(), /Check the URL.*OLLAMA_ORIGINS/);
});

test("damaged settings, and those of another version, give the defaults", async (t) => {
  const page = await playground.open(t, { hash: "#compare" });
  for (const text of ["{", '{"version":2,"value":{"kind":"provider"}}', '{"version":1,"value":{"kind":7,"forms":3}}']) {
    await page.evaluate((text) => localStorage.setItem("thoughtgraph.model", text), text);
    await page.reload();
    assert.ok(await page.getByRole("radio", { name: "Demo" }).isChecked());
  }
});

async function serve(t, handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a model is downloaded only on a click, with progress, and can be cancelled", async (t) => {
  let requests = 0;
  let onClose;
  const closed = new Promise((resolve) => (onClose = resolve));
  const origin = await serve(t, (request, response) => {
    requests++;
    const status = request.url === "/slow.gguf" ? 200 : 404;
    response.writeHead(status, { "access-control-allow-origin": "*", "content-length": status === 200 ? 9e6 : 0 });
    if (request.method === "HEAD" || status === 404) return response.end();
    response.on("close", onClose).write(Buffer.alloc(1000));
  });
  const page = await playground.open(t, { hash: "#compare" });
  await page.getByRole("radio", { name: "In browser" }).check();
  await field(page, "Model source").selectOption("url");
  await field(page, "GGUF URL").fill(`${origin}/slow.gguf`);
  await assertAccessible(page, "the in-browser model's form");
  assert.equal(requests, 0);

  await page.getByRole("button", { name: "Download and load" }).click();
  await page.getByText("0 of 9 MB").waitFor();
  await hasFocus(button(page, "Cancel"));
  await page.keyboard.press("Enter");
  await closed;

  await field(page, "GGUF URL").fill(`${origin}/missing.gguf`);
  await page.getByRole("button", { name: "Download and load" }).click();
  await becomes(() => page.getByRole("alert").innerText(), /404.*Check the address/);
});

test("a file that is no model is refused", async (t) => {
  const page = await playground.open(t, { hash: "#compare" });
  await page.getByRole("radio", { name: "In browser" }).check();
  await field(page, "Model source").selectOption("file");
  // The second gets as far as llama.cpp, which shows that its worker and module run under the page's policy.
  for (const [text, message] of [
    ["<html>", /not a GGUF file/],
    [`GGUF${"x".repeat(200)}`, /llama.cpp could not read it/],
  ]) {
    await field(page, "GGUF file").setInputFiles({ name: "a.gguf", mimeType: "", buffer: Buffer.from(text) });
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
  }
  assert.ok(await page.getByRole("button", { name: "Run comparison" }).isDisabled());
});
