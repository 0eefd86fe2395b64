// Budgets, prices and pauses in the Compare view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, press, see } from "./actions.mjs";
import {
  cellsOf,
  downloadedRows,
  fillPrices,
  fillSetting,
  heldServer,
  openCompare,
  reach,
  seeReplies,
} from "./compare-actions.mjs";
import { assertAccessible, rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();
const OVER_BUDGET = "The budget does not cover";

test("a budget is for the whole comparison, and outlasts a reload before and after the start", async (t) => {
  const server = await heldServer(t);
  const page = await openCompare(playground, t, { methods: ["io"], count: 9, server });
  await field(page, "Budget").fill("3");
  await page.reload();
  await press(page, "Run comparison");
  await see(page, OVER_BUDGET);

  await page.evaluate(() => localStorage.removeItem("thoughtgraph.compare"));
  await page.reload();
  await press(page, "Resume");
  await see(page, "It is 3 replies, for the whole comparison");
  await becomes(() => field(page, "Budget").inputValue(), "3");
  assert.equal(server.requests.length, 3);

  await field(page, "Budget").fill("five");
  assert.ok(await button(page, "Resume").isDisabled());
  await field(page, "Budget").fill("5");
  await page.getByText(OVER_BUDGET).waitFor({ state: "hidden" });
  await press(page, "Resume");
  await see(page, "It is 5 replies");
  assert.equal(server.requests.length, 5);
});

test("a budget entered while it runs counts once it is applied, and not while it is typed", async (t) => {
  const server = await heldServer(t, 4);
  const page = await openCompare(playground, t, { methods: ["got"], count: 3, server });
  await press(page, "Run comparison");
  await seeReplies(page, 4);
  await field(page, "Budget").fill("2");
  await field(page, "Budget").blur();
  await see(page, "Still in force: no limit");
  server.allow(10);
  await seeReplies(page, 10);
  await field(page, "Budget").fill("20");
  await press(page, "Apply");
  await page.getByText("Still in force").waitFor({ state: "hidden" });
  await until(() => server.held.length === 2);
  await page.reload();
  server.drop();
  await press(page, "Resume");
  server.allow(12);
  await seeReplies(page, 12);
  await field(page, "Budget").fill("16");
  await field(page, "Budget").press("Enter");
  await page.getByText("Still in force").waitFor({ state: "hidden" });
  server.allow(Infinity);
  await see(page, OVER_BUDGET);
  await seeReplies(page, 16);
});

test("prices that come later pause it, and leave a cost that says what is unknown", async (t) => {
  const server = await heldServer(t, 0);
  const page = await openCompare(playground, t, { methods: ["got"], count: 1, server });
  await fillSetting(page, "Requests at once", "1");
  await press(page, "Run comparison");
  server.allow(9);
  await until(() => server.held.length === 1);
  await fillPrices(page, "$1", "0,5");
  await reach(page, "Pausing");
  await see(page, "The model's settings have changed");
  server.allow(20);
  await reach(page, "Paused");
  assert.equal(server.requests.length, 10);

  await press(page, "Resume");
  await seeReplies(page, 20);
  await until(() => server.held.length === 1);
  await fillPrices(page, "3", "15");
  await reach(page, "Pausing");
  server.allow(Infinity);
  await reach(page, "Paused");
  await press(page, "Resume");
  await reach(page, "Finished");
  // 11 replies at $0.00011, and 10 at $0.0006.
  await see(page, "at least $0.0072 (cost unknown for 10 replies)");
  await becomes(async () => (await cellsOf(page, "got")).at(-1), "at least $0.0072");
  assert.match((await downloadedRows(page))[1], /,0\.00721,,10$/);
  await assertAccessible(page, "a cost that is partly unknown");
});

test("another URL or temperature pauses it, and cannot go on with it", async (t) => {
  const [server, other] = [await heldServer(t, 4), await heldServer(t)];
  const page = await openCompare(playground, t, { methods: ["got"], count: 1, server });
  await press(page, "Run comparison");
  await until(() => server.held.length === 2);
  await field(page, "URL").fill(other.baseURL);
  await reach(page, "Pausing");
  server.allow(Infinity);
  await reach(page, "Paused");
  await page.reload();
  const advice = `To go on, use ${server.baseURL} with no temperature again.`;
  await see(page, advice);
  assert.ok(await button(page, "Resume").isDisabled());
  assert.deepEqual([server.requests.length, other.requests.length], [6, 0]);

  await field(page, "URL").fill(server.baseURL);
  await fillSetting(page, "Temperature", "0.7");
  await see(page, advice);
  await fillSetting(page, "Temperature", "");
  await press(page, "Resume");
  await reach(page, "Finished");
  assert.equal(server.requests.length, 31);
});

test("Pause and Resume during a hang go on at once, and the hang shows its time", async (t) => {
  let asked = 0;
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  const server = await startModelServer(t, async (prompt) => {
    await (++asked === 1 ? new Promise(() => {}) : opened);
    return rightReply(prompt);
  });
  const page = await openCompare(playground, t, { methods: ["io"], count: 6, server });
  await press(page, "Run comparison");
  await until(() => asked === 2);
  await press(page, "Pause");
  await reach(page, "Pausing");
  open();
  await seeReplies(page, 1);
  await press(page, "Resume");
  await see(page, "5 of 6 runs · 5 replies");
  await page.clock.setFixedTime(Date.now() + 600_000);
  await see(page, /A request has been under way for 1\d min/);
  await press(page, "Ask again");
  await reach(page, "Finished");
  assert.equal(asked, 7);
});

test("a wait for another attempt is shown, and Pause does not sit it out", async (t) => {
  const server = await startModelServer(t, () => ({ status: 429, message: "Please try again in 50s." }));
  const page = await openCompare(playground, t, { methods: ["io"], count: 1, server });
  await press(page, "Run comparison");
  await see(page, /Trying again in \d+ s/);
  await press(page, "Pause");
  await reach(page, "Paused");
});

test("a double click starts once, and pauses without resuming", async (t) => {
  const server = await heldServer(t, 0);
  const page = await openCompare(playground, t, { methods: ["io"], count: 4, server });
  await button(page, "Run comparison").dblclick();
  await until(() => server.held.length === 2);
  await button(page, "Pause").dblclick({ delay: 100 });
  await reach(page, "Pausing");
  server.allow(Infinity);
  await reach(page, "Paused");
  await button(page, "Resume").dblclick({ delay: 100 });
  await reach(page, "Finished");
  assert.equal(server.requests.length, 4);
});

test("the advice to raise a budget does not outlast its comparison", async (t) => {
  let isCutting = true;
  const server = await startModelServer(t, rightReply);
  const page = await openCompare(playground, t, { methods: ["io"], count: 1, server });
  await page.route("**/chat/completions", (route) => {
    if (!isCutting) return route.continue();
    const choices = [{ index: 0, message: { content: "" }, finish_reason: "length" }];
    const usage = { prompt_tokens: 100, completion_tokens: route.request().postDataJSON().max_tokens };
    return route.fulfill({ json: { choices, usage }, headers: { "access-control-allow-origin": "*" } });
  });
  await field(page, "Budget").fill("1500 tokens");
  await press(page, "Run comparison");
  await see(page, OVER_BUDGET);
  await seeReplies(page, 1);

  isCutting = false;
  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "Run comparison");
  await until(() => server.requests.length === 1);
  await reach(page, "Finished");
  assert.equal(
    await page
      .locator(".compare-results")
      .getByText(/budget/)
      .count(),
    0,
  );
});
