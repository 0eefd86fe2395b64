import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, press, see } from "./actions.mjs";
import { fillPrices, heldServer, openCompare } from "./compare-actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

async function openPriced(t) {
  const server = await heldServer(t);
  const page = await openCompare(playground, t, { methods: ["got"], count: 2, server });
  await fillPrices(page, "10", "10");
  return { server, page, amount: field(page, "Budget"), unit: field(page, "Unit of the budget") };
}

test("two cents hold, however they are written", async (t) => {
  for (const text of ["$0.02", "0,02"]) {
    const { server, page, amount, unit } = await openPriced(t);
    if (!text.includes("$")) await unit.selectOption("dollars");
    await amount.pressSequentially(text);
    await press(page, "Run comparison");
    await see(page, "It is $0.02, for the whole comparison");
    const spent = server.requests.length * 0.0012;
    assert.ok(spent > 0 && spent <= 0.02, `${text}: ${spent}`);
  }
});

test("an amount that cannot be read blocks the start, and a reload does not make it no limit", async (t) => {
  const { page, amount, unit } = await openPriced(t);
  const start = button(page, "Run comparison");
  await amount.fill("lots");
  await page.reload();
  await becomes(async () => [await amount.inputValue(), await unit.inputValue()], ["0", "replies"]);

  for (const [chosen, text, message] of [
    ["dollars", "0,020", "can be read in two ways"],
    ["dollars", "two cents", "such as 0.50"],
    ["tokens", "", "Enter a number of tokens"],
    ["replies", "0.02", "a whole number"],
    ["replies", "-5", "a whole number"],
  ]) {
    await unit.selectOption(chosen);
    await amount.fill(text);
    await see(page, message);
    assert.ok(await start.isDisabled(), text);
  }
  await assertAccessible(page, "a budget that cannot be read");

  await amount.fill("$5");
  await fillPrices(page, "", "");
  await see(page, "needs the model's prices");
  assert.ok(await start.isDisabled());
  await unit.selectOption("no limit");
  await start.click();
});

test("another unit does not take over the number", async (t) => {
  const { page, amount, unit } = await openPriced(t);
  await amount.fill("20");
  await unit.selectOption("dollars");
  assert.equal(await amount.inputValue(), "");
  assert.ok(await button(page, "Run comparison").isDisabled());
});
