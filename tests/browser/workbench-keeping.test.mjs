// What was typed into the workbench is never lost.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, choose, connect, field, hasFocus, press, region, see } from "./actions.mjs";
import { sharedPlayground, startModelServer } from "./harness.mjs";
import { cards, chip, openBench, reply, ticked } from "./workbench-actions.mjs";

const playground = await sharedPlayground();
const textIn = (page, name) => field(page, name).inputValue();

test("a reply to an earlier prompt is kept, but not read", async (t) => {
  const server = await startModelServer(t, (prompt) => (prompt.includes("Fiji") ? '{"Fiji": 1}' : '{"Oman": 1}'));
  const page = await openBench(t, playground, "keyword_counting", "io");
  await choose(page, "Fetch");
  await connect(page, server);
  for (const country of ["Fiji", "Oman"]) {
    await field(page, "Text").fill(`We saw ${country}.`);
    await press(page, "Fetch replies");
    await see(page.getByRole("article"), country);
  }
  assert.deepEqual(await page.locator(".card li").allTextContents(), ["Oman 1"]);
  assert.equal(await region(page, "Earlier reply 1").textContent(), '{"Fiji": 1}');

  await field(page, "Text").fill("We saw Fiji.");
  assert.deepEqual(await page.locator(".card li").allTextContents(), ["Fiji 1"]);
  await press(page, "Use for this prompt");
  assert.deepEqual(await page.locator(".card li").allTextContents(), ["Fiji 1", "Oman 1"]);
});

test("a reload keeps every task's work, and text that cannot be read yet", async (t) => {
  const page = await openBench(t, playground, "keyword_counting", "io");
  await field(page, "Text").fill("Only Fiji.");
  await field(page, "Reply 1").pressSequentially('{"Fiji": 1}');
  await press(page, "Carry on");
  await field(page, "Reply 1").fill("<Score>9</Score>");
  await field(page, "Task").selectOption("sorting");
  await field(page, "Numbers").fill("1, two, 3");
  await page.reload();

  assert.equal(await textIn(page, "Numbers"), "1, two, 3");
  await see(region(page, "Prompt"), "“Numbers” of Start cannot be read");
  await field(page, "Task").selectOption("keyword_counting");
  assert.deepEqual(await ticked(page), ["Draft 1"]);
  assert.equal(await textIn(page, "Text"), "Only Fiji.");
  await see(page, "9 of 10");
});

test("opens work that was stored in version 1, and starts afresh on a damaged value", async (t) => {
  const page = await playground.open(t);
  const openWith = async (text) => {
    await page.evaluate((stored) => sessionStorage.setItem("thoughtgraph.workbench.1", stored), text);
    await page.goto(new URL("#workbench", page.url()).href);
    await page.reload();
  };
  await openWith(await readFile(new URL("../fixtures/browser-workbench-1.json", import.meta.url), "utf8"));
  assert.equal(await textIn(page, "Second set"), "1, two");
  await press(page, "Undo removing List 2, draft 1");
  assert.deepEqual(await ticked(page), ["List 1, draft 1", "List 2, draft 1"]);
  await see(region(page, "Replies"), "Joined: [2, 3]");
  await field(page, "Task").selectOption("doc_merge");
  await press(page, "Undo removing reply 1");
  await see(region(page, "Replies"), "<Merged>Be kind.</Merged>");
  await press(page, "Undo removing document 1");
  assert.equal(await textIn(page, "Document 1"), "Be kind.");

  await openWith('{"taskId": "sorting", "benches": {"sorting": {}}}');
  assert.equal(await textIn(page, "Task"), "keyword_counting");
});

test("says when the work is too large to keep, and asks before leaving", async (t) => {
  const page = await openBench(t, playground, "keyword_counting", "io");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await field(page, "Text").click();
  await field(page, "Text").fill("Only Fiji.");
  await see(page, "a reload would lose it");
  const asked = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    return dialog.accept();
  });
  await page.reload();
  assert.deepEqual(asked, ["beforeunload"]);
});

test("an example loads only when chosen, and leaves the earlier work in the tray", async (t) => {
  const page = await openBench(t, playground, "sorting", "io");
  const load = async (title) => {
    await press(page, "Load an example");
    await press(page, title);
  };
  await load("Winter temperatures");
  assert.equal(await region(page, "Tray").getByRole("radio").count(), 1);
  await field(page, "Numbers").fill("3, 1, 2");
  await reply(page, "[1, 2, 3]");
  await button(page, "Load an example").press("ArrowDown");
  assert.equal(await textIn(page, "Numbers"), "3, 1, 2");

  await load("32 digits");
  assert.match(await textIn(page, "Numbers"), /^7, 2, 9/);
  assert.equal(await chip(page, "Draft 1").count(), 0);
  await chip(page, "Earlier input 1").check();
  assert.equal(await textIn(page, "Numbers"), "3, 1, 2");
  assert.equal(await textIn(page, "Reply 1"), "[1, 2, 3]");
  assert.equal(await chip(page, "Draft 1").count(), 1);
});

test("a removal keeps the focus, and is undone without undoing later work", async (t) => {
  const page = await openBench(t, playground, "doc_merge", "got");
  const second = await textIn(page, "Document 2");
  await press(page, "Remove document 2");
  await hasFocus(button(page, "Add a document"));
  await field(page, "Document 1").fill("Typed since.");
  await press(page, "Undo removing document 2");
  assert.deepEqual([await textIn(page, "Document 1"), await textIn(page, "Document 2")], ["Typed since.", second]);

  await field(page, "Reply 1").fill("<Merged>One</Merged>");
  await press(page, "Add a reply");
  await field(page, "Reply 2").fill("<Merged>Two</Merged>");
  await press(page, "Remove reply 1");
  await hasFocus(button(page, "Add a reply"));
  await press(page, "Undo removing reply 1");
  assert.equal(await textIn(page, "Reply 1"), "<Merged>One</Merged>");
  assert.deepEqual(await cards(page), ["Draft 1", "Draft 2"]);

  await press(page, "Carry all on");
  await press(page, "Remove Draft 1");
  await hasFocus(chip(page, "Draft 2"));
  await press(page, "Remove Draft 2");
  await hasFocus(chip(page, "Start"));
  await press(page, "Undo removing Draft 2");
  await press(page, "Undo removing Draft 1");
  assert.deepEqual(await ticked(page), ["Draft 1"]);
  assert.equal(await chip(page, "Draft 2").count(), 1);
});
