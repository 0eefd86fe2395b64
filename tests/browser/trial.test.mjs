import assert from "node:assert/strict";
import { test } from "node:test";
import { button, connect, drop, field, press, region, see, sharedInput, statusIs } from "./actions.mjs";
import { assertAccessible, rightReply, sharedPlayground, startModelServer } from "./harness.mjs";

const playground = await sharedPlayground();

const titleIs = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("a trial asks about the first rows only, and leads to all of them as they were tried", async (t) => {
  const server = await startModelServer(t, rightReply);
  const asked = () => new Set(server.requests.flatMap(({ prompt }) => prompt.match(/Ticket \d+/g) ?? [])).size;
  const page = await playground.open(t);
  await field(page, "Task").selectOption("classification");
  await see(page, "With no mistakes");
  assert.equal(await page.getByText("Try the first").count(), 0);
  const lines = Array.from({ length: 50 }, (_, index) => `Ticket ${index} is ${index % 2 ? "late" : "lost"}`);
  await drop(page, page.getByText("Drop an Excel"), { "tickets.txt": lines.join("\n") });
  await field(page, "Labels").fill("late, lost");
  await connect(page, server);
  await see(page, "With no mistakes: 4 replies");
  await see(page.locator(".trial-row"), "1 reply");
  await press(page, "Try the first 20");
  await titleIs(page, "Trial: Label 20 items");
  await statusIs(page, "Done");
  await see(region(page, "Trial"), "the first 20 of 50 items");
  await see(region(page, "Trial"), "4 replies");
  assert.equal(asked(), 20);

  await field(page, "Labels").fill("late, lost, other");
  await see(region(page, "Trial"), "The form has changed");
  assert.equal(await button(page, "Run all").count(), 0);
  await press(page, "Put the form back");
  await press(page, "Run all");
  await titleIs(page, "Label 50 items");
  await statusIs(page, "Done");
  assert.equal(asked(), 50);
  assert.equal(await region(page, "Trial").count(), 0);
});

test("many documents are a short list, and their trial outlives a reload", async (t) => {
  const leases = Array.from({ length: 50 }, (_, index) => [`lease-${index}.txt`, `Tenant: Firm ${index}`]);
  const page = await playground.open(t, { viewport: { width: 390, height: 800 } });
  await press(page, "Extract a table");
  await drop(page, page.getByText("Drop Word"), Object.fromEntries([["empty.txt", ""], ...leases]));
  await see(page, "50 documents");
  await see(page, /empty\.txt.*holds no text/);
  assert.equal(await page.getByLabel("Text of document").count(), 0);
  await press(page, "Text: show document 50");
  assert.equal(await field(page, "Text of document 50").inputValue(), "Tenant: Firm 49");
  await drop(page, page.getByText("Drop Word"), Object.fromEntries(leases.slice(0, 2)));
  await field(page, "Name of field 1").fill("tenant");
  const { documents, schema } = await sharedInput(page);
  assert.deepEqual([documents.length, Object.keys(schema.properties)], [50, ["tenant"]]);

  await press(page, "Try the first 3");
  await titleIs(page, "Trial: Extract from lease-0.txt, lease-1.txt, lease-2.txt");
  await statusIs(page, /Done|Incomplete/);
  await assertAccessible(page, "a trial");
  await page.reload();
  await press(page, "Run all");
  await titleIs(page, "Extract from 50 documents");
});
