// The main flows in an ordinary Firefox. Puppeteer drives it, since Playwright needs a patched or a newer build.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { readDocument } from "thoughtgraph/files";
import { NO_BACKGROUND_TRAFFIC } from "./firefox-preferences.mjs";
import { onPath, startSite } from "./harness.mjs";
import { becomes, eventually, PATIENCE_MS } from "./waiting.mjs";

const executablePath = process.env.FIREFOX || onPath("firefox-esr", "firefox").find((path) => existsSync(path));
assert.ok(executablePath, "Install Firefox, or set FIREFOX to the path of its executable.");
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  defaultViewport: { width: 1440, height: 900 },
  timeout: PATIENCE_MS,
  extraPrefsFirefox: NO_BACKGROUND_TRAFFIC,
  // Without this, a release build ignores the preference that turns off its remote settings.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
});
after(() => browser.close());
const site = await startSite();
after(() => site.close());

/** A fresh page. The test fails if it throws. */
async function open(t, hash = "") {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(site.url + hash);
  return page;
}

const named = (name) => `[aria-label="${name}"]`;
const field = (page, label) =>
  page.locator(`::-p-xpath(//*[@id=//label[.="${label}"]/@for] | //*[@aria-label="${label}"])`);
const press = (page, name) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
const shows = (page, selector, text) => becomes(() => page.$eval(selector, (element) => element.textContent), text);
const sample = (name) => fileURLToPath(new URL(`../cases/files/${name}`, import.meta.url));

test("in Firefox, a PDF and a Word file are read as in Node, and the demo merges them", async (t) => {
  const names = ["lease.pdf", "clause-labels.docx"];
  const page = await open(t);
  const chooser = await page.waitForSelector("input[type=file][multiple]");
  await chooser.uploadFile(...names.map(sample));
  for (const [index, name] of names.entries()) {
    const text = await readDocument(readFileSync(sample(name)), { name });
    await becomes(() => page.$eval(named(`Text of document ${index + 1}`), (box) => box.value), text);
  }
  await press(page, "Start run");
  await shows(page, named("Status"), "Done");
  await shows(page, named("Merged document"), /The cafe/);
});

test("in Firefox, a reload keeps a run, whose cells show their quotes and whose graph opens", async (t) => {
  const page = await open(t);
  await field(page, "Task").fill("extraction");
  await press(page, "Start run");
  await shows(page, named("Status"), "Done");
  await page.reload();
  await press(page, "1850");
  await shows(page, `${named("Document text")} mark`, /£1,850/);
  await press(page, "See the graph");
  await page.locator('[data-id="input"]').click();
  await shows(page, named("Selected thought"), /The problem's input/);
});

test("in Firefox, the Workbench makes a prompt and reads its reply", async (t) => {
  const page = await open(t, "#workbench");
  const passages = ["We left Nepal. ", "Fiji was warm. ", "Nepal called again. ", "Then Malta."];
  await field(page, "Text").fill(passages.join(""));
  await shows(page, named("Prompt text"), new RegExp(passages.join("")));
  const split = Object.fromEntries(passages.map((text, at) => [`Paragraph ${at + 1}`, text]));
  // Puppeteer would assign so long a text rather than type it, which React does not hear.
  await field(page, "Reply 1").fill(JSON.stringify(split), { typingThreshold: Infinity });
  await eventually(async () => {
    const cards = await page.$$eval("article", (all) => all.map((card) => card.textContent));
    assert.deepEqual(
      cards.map((card, at) => card.includes(passages[at].trim())),
      [true, true, true, true],
    );
  });
});
