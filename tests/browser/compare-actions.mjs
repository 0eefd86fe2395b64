// What a user does in the Compare view, and a model server whose replies a test lets out.
import { downloaded, field, press } from "./actions.mjs";
import { rightReply, startModelServer } from "./harness.mjs";

export const reach = (page, state) =>
  page
    .getByRole("status")
    .filter({ hasText: new RegExp(`^${state}$`) })
    .waitFor();

export const cellsOf = (page, method) =>
  page
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: method, exact: true }) })
    .getByRole("cell")
    .allInnerTexts();

export const seeReplies = (page, count) => page.getByText(new RegExp(`runs? · ${count} repl`)).waitFor();

export async function pickServer(page, server) {
  await page.getByRole("radio", { name: "Provider" }).check();
  await field(page, "Service").selectOption("Custom URL");
  await field(page, "URL").fill(server.baseURL);
  await field(page, "Model name").fill("tiny");
}

/** For the fields that the model's form hides at first. */
export async function fillSetting(page, name, text) {
  for (const summary of await page.locator(".compare-setup details:not([open]) > summary").all()) await summary.click();
  await field(page, name).fill(text);
}

export async function fillPrices(page, input, output) {
  await fillSetting(page, "Input, $ for 1M tokens", input);
  await fillSetting(page, "Output, $ for 1M tokens", output);
}

export async function openCompare(playground, t, { methods, count, server, ...options }) {
  const page = await playground.open(t, { hash: "#compare", ...options });
  await field(page, "Problems").fill(String(count));
  await field(page, "Numbers").fill("32");
  for (const method of ["auto", "io", "cot", "tot", "got"]) {
    await page.getByRole("checkbox", { name: new RegExp(` ${method}$`) }).setChecked(methods.includes(method));
  }
  if (server) await pickServer(page, server);
  return page;
}

export async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

export async function downloadedRows(page) {
  return (await downloaded(page, () => press(page, "Download CSV"))).trim().split("\r\n");
}

/** It answers `allowed` requests, each with 120 tokens, and holds the others until `allow`. */
export async function heldServer(t, allowed = Infinity) {
  const held = [];
  let answered = 0;
  const server = await startModelServer(t, async (prompt) => {
    if (answered >= allowed) await new Promise((resolve) => held.push(resolve));
    else answered++;
    return { text: await rightReply(prompt), usage: { prompt_tokens: 100, completion_tokens: 20 } };
  });
  return {
    ...server,
    held,
    /** Raises the number of requests that it answers in all. */
    allow(total) {
      for (allowed = total; held.length > 0 && answered < allowed; answered++) held.shift()();
    },
    /** Never answers those that it holds, and says how many they were. */
    drop: () => held.splice(0).length,
  };
}
