// What a user does on the page.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { eventually, until } from "./waiting.mjs";

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true }).filter({ visible: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const see = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();
export const statusIs = (page, text) => field(page, "Status").filter({ hasText: text }).waitFor();

export const hasFocus = (target) => until(() => target.evaluate((element) => element === document.activeElement));

/** Settles once the view that was there is hidden, so that its text cannot be taken for the new one's. */
export async function visit(page, name) {
  const link = page.getByRole("link", { name, exact: true });
  await link.click();
  await link.and(page.locator("[aria-current=page]")).waitFor();
}

export async function setUpSorting(page, numbers, method = "auto") {
  await field(page, "Task").selectOption("sorting");
  await field(page, "Numbers").fill(numbers.join(", "));
  await field(page, "Method").selectOption(method);
}

export async function connect(page, server) {
  await choose(page, "Provider");
  await field(page, "Service").selectOption("custom");
  await field(page, "URL").fill(server.baseURL);
  await field(page, "Model name").fill("test-model");
  await field(page, "API key").fill("test-key");
}

export async function paste(page, reply) {
  await field(page, "2. Paste the reply").fill(reply);
  await press(page, "Use reply");
}

/** What `act` puts on the clipboard. */
export async function copied(page, act) {
  const before = "(nothing copied yet)";
  await page.evaluate((text) => navigator.clipboard.writeText(text), before);
  await act();
  return eventually(async () => {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    assert.notEqual(text, before);
    return text;
  });
}

export const copiedAnswer = (page) => copied(page, () => press(page, "Copy answer"));

/** The form's share link, and what it holds. */
export async function sharedProblem(page) {
  await press(page, "Share");
  const link = await field(page, "Link").inputValue();
  await page.keyboard.press("Escape");
  return { link, ...JSON.parse(inflateRawSync(Buffer.from(link.split("#share=1.")[1], "base64url"))) };
}

export const numbersIn = (text) => text.match(/\d+/g).map(Number);

export async function downloadedBytes(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFile(await download.path());
}

export const downloaded = async (page, act) => (await downloadedBytes(page, act)).toString();

/** `files` has the content of each by its name. */
export async function drop(page, target, files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

/** The form's budget is for the next run, and the open run has its own. */
export const nextBudget = (page) => field(region(page, "Problem"), "Budget");
export const runBudget = (page) => field(region(page, "Run"), "Budget");

export async function enterPrices(page, prompt, completion) {
  if (!(await field(page, "Temperature").count())) await page.getByText("Temperature, limits and prices").click();
  await field(page, "Input, $ for 1M tokens").fill(prompt);
  await field(page, "Output, $ for 1M tokens").fill(completion);
}

/** The replies that the run's bar counts. */
export async function repliesShown(page) {
  const text = await page.locator(".run-bar .hint").textContent();
  return Number(/([\d,]+) repl/.exec(text)[1].replaceAll(",", ""));
}

/** Another tab of the same browser, at its saved runs. */
export async function newTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(new URL("#saved", url).href);
  return tab;
}

export async function importFile(page, files) {
  await visit(page, "Saved");
  await drop(page, page.getByRole("heading", { name: "Saved runs" }), files);
}

/** Opens a link to the problem, as one that someone has shared. */
export async function openLink(page, shared) {
  const payload = deflateRawSync(JSON.stringify(shared)).toString("base64url");
  await page.goto(new URL(`#share=1.${payload}`, page.url()).href);
  await see(page, "This problem came from a link");
}

export const sharedInput = async (page) => (await sharedProblem(page)).problem.input;

/** Waits until the form says why it cannot start. */
export async function cannotStart(page, reason) {
  await see(region(page, "Problem"), reason);
  assert.ok(await button(page, "Start run").isDisabled());
}
