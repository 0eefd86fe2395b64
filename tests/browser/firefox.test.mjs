// The main flows in Firefox. All other browser tests run in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readDocument } from "thoughtgraph/files";
import { drop, field, press, region, see, statusIs } from "./actions.mjs";
import { launchFirefox, sharedPlayground } from "./harness.mjs";
import { mergedText } from "./merges.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground(launchFirefox);

/** Firefox cannot be told to emulate these, and has no permissions for the clipboard. */
const AS_IT_IS = { colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null, permissions: [] };
const open = (t, hash) => playground.open(t, { hash, ...AS_IT_IS });
const sample = (name) => readFileSync(new URL(`../cases/files/${name}`, import.meta.url));

test("in Firefox, a PDF and a Word file are read as in Node, and the demo merges them", async (t) => {
  const names = ["lease.pdf", "clause-labels.docx"];
  const page = await open(t);
  assert.match(await page.evaluate(() => navigator.userAgent), /Firefox/);
  await drop(page, page.getByText("Drop Word"), Object.fromEntries(names.map((name) => [name, sample(name)])));
  for (const [index, name] of names.entries()) {
    const text = await readDocument(sample(name), { name });
    await becomes(() => field(page, `Text of document ${index + 1}`).inputValue(), text);
  }
  await press(page, "Start run");
  await statusIs(page, "Done");
  await see(mergedText(page), "The cafe");
});

test("in Firefox, a cell shows its quote, and a reload keeps the run and its graph", async (t) => {
  const page = await open(t);
  await field(page, "Task").selectOption("extraction");
  await press(page, "Start run");
  await statusIs(page, "Done");
  await page.reload();
  await statusIs(page, "Done");
  await page.getByRole("table", { name: "Answer table" }).getByRole("button", { name: "1850" }).click();
  await see(region(page, "Document text").locator("mark"), "£1,850");
  await press(page, "See the graph");
  await page.locator('[data-id="input"]').click();
  await see(region(page, "Selected thought"), "The problem's input");
});

test("in Firefox, the Workbench reads a pasted reply", async (t) => {
  const page = await open(t, "#workbench");
  const passages = ["We left Nepal. ", "Fiji was warm. ", "Nepal called again. ", "Then Malta."];
  await field(page, "Text").fill(passages.join(""));
  await see(region(page, "Prompt text"), passages.join(""));
  const split = Object.fromEntries(passages.map((text, at) => [`Paragraph ${at + 1}`, text]));
  await field(page, "Reply 1").fill(JSON.stringify(split));
  await becomes(() => page.getByRole("article").count(), passages.length);
});
