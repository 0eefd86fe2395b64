// The playground's in-browser model, with a real GGUF file.
import assert from "node:assert/strict";
import { createReadStream, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { load } from "thoughtgraph";
import { startBin } from "../browser/bin.mjs";
import { startPlayground } from "../browser/harness.mjs";
import { gguf, record } from "./harness.mjs";

const PATIENT = { timeout: 15 * 60_000 };

const playground = await startPlayground();
after(() => playground.close());

const field = (page, label) => page.getByLabel(label, { exact: true }).filter({ visible: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function pickSource(page, source) {
  await page.getByRole("radio", { name: "In browser" }).check();
  await field(page, "Model source").selectOption(source);
}

/** Waits for a text, or fails at once with the page's error. */
async function waitForText(page, text) {
  const shown = page.getByText(text).or(page.getByRole("alert")).filter({ visible: true }).first();
  assert.match(await shown.innerText(PATIENT), text);
}

async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}

test("a local file answers a run, on a host that allows one thread", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("sorting");
  await field(page, "Numbers").fill("7, 2, 9, 4");
  await field(page, "Method").selectOption("io");
  await pickSource(page, "file");
  await field(page, "GGUF file").setInputFiles(gguf);
  await waitForText(page, /^Ready, with 1 thread/);
  await press(page, "Start run");
  await waitForText(page, /^(Done|Incomplete)$/);

  await press(page, "More");
  const run = (await load()).openRun(await downloaded(page, () => press(page, "Export the run")));
  for (const { id, prompt, reply } of run.requests()) record(`${t.name} | ${id}`, `${prompt}\n----- reply\n${reply}`);
  const { status, answer, usage } = run.result();
  t.diagnostic(JSON.stringify({ status, answer, usage }));
  assert.match(run.requests()[0].reply, /\d/);
  assert.ok(usage.promptTokens > 50 && usage.completionTokens > 0 && !usage.estimated);
  assert.equal(status === "done", answer.join() === "2,4,7,9");
});

test("a download answers a comparison, with threads, and is kept for the next visit", async (t) => {
  let downloads = 0;
  const server = createServer((request, response) => {
    response.writeHead(200, { "access-control-allow-origin": "*", "content-length": statSync(gguf).size });
    if (request.method === "HEAD") return response.end();
    downloads++;
    createReadStream(gguf).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());

  // wllama takes half of the cores, so this gives two threads on any machine.
  const page = await playground.open(t, {
    init: () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }),
  });
  await page.goto(`${await startBin(t)}#compare`);
  await pickSource(page, "url");
  await field(page, "GGUF URL").fill(`http://127.0.0.1:${server.address().port}/model.gguf`);
  await press(page, "Download and load");
  await waitForText(page, /^Downloading: \d+ of [\d,]+ MB/);
  await waitForText(page, /^Ready, with 2 threads/);

  await field(page, "Problems").fill("1");
  await field(page, "Numbers").fill("5");
  for (const method of ["auto", "cot", "tot", "got"])
    await page.getByRole("checkbox", { name: new RegExp(` ${method}$`) }).uncheck();
  await press(page, "Run comparison");
  await waitForText(page, /^Running$/);
  await press(page, "Pause");
  await press(page, "Resume");
  await waitForText(page, /^Finished$/);
  const [header, row] = (await downloaded(page, () => press(page, "Download CSV"))).trim().split("\r\n");
  t.diagnostic(`${header}\n${row}`);
  const [, , , , status, , , replies, promptTokens, completionTokens] = row.split(",");
  assert.match(status, /^(done|incomplete)$/);
  assert.ok(replies >= 1 && promptTokens > 50 && completionTokens > 0, row);

  await page.reload();
  await press(page, "Download and load");
  await waitForText(page, /^Ready/);
  assert.equal(downloads, 1);

  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "Run comparison");
  await page.getByText("0 of 1 run").waitFor();
  await press(page, "Unload");
  await waitForText(page, /it was unloaded/);
});
