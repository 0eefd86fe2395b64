// What the workbench proposes, and how it words results and faults.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, choose, connect, field, press, region, see } from "./actions.mjs";
import { assertAccessible, sharedPlayground, startModelServer } from "./harness.mjs";
import { cards, chip, openBench, pasteReplies, reply, ticked } from "./workbench-actions.mjs";

const playground = await sharedPlayground();
const REFUSAL = "I'm sorry, but I can't help with that.";
const figures = (page) => page.locator(".card output").allTextContents();
const fault = (page) => region(page, "Prompt").getByRole("alert").textContent();

test("proposes each part for merging once, however many drafts it has", async (t) => {
  const page = await openBench(t, playground, "sorting", "got");
  await field(page, "Numbers").fill("8 7 6 5 4 3 2 1");
  await reply(page, '{"List 1": [8, 7], "List 2": [6, 5], "List 3": [4, 3], "List 4": [2, 1]}');
  await reply(page, "[7, 8]", "[7, 8, 8]");
  for (const sorted of ["[5, 6]", "[3, 4]", "[1, 2]"]) await reply(page, sorted);
  assert.deepEqual(await ticked(page), ["List 1, draft 1", "List 2, draft 1"]);
  await reply(page, "[5, 6, 7, 8]");
  assert.deepEqual(await ticked(page), ["List 3, draft 1", "List 4, draft 1"]);
  await reply(page, "[1, 2, 3, 4]");
  await reply(page, "[1, 2, 3, 4, 5, 6, 7, 8]");
  assert.ok(await page.getByRole("radio", { name: "Score" }).isChecked());
  assert.deepEqual(await ticked(page), ["List 1 to 4, draft 1"]);

  await choose(page, "Aggregate");
  await chip(page, "List 1, draft 2").check();
  await see(region(page, "Prompt"), "Both states cover List 1");
});

test("an edit of an unsorted part reaches its prompt, and a method that ignores parts says so", async (t) => {
  const page = await openBench(t, playground, "sorting", "got");
  await reply(page, '{"List 1": [8, 7], "List 2": [6, 5]}');
  await field(page, "Sublist").fill("8, 7, 99");
  await see(region(page, "Prompt text"), "[8, 7, 99]");
  await field(page, "Method").selectOption("io");
  await see(region(page, "Prompt"), "Choose a graph method for only List 1.");
});

test("merged passages keep their order and the gap between them", async (t) => {
  const page = await openBench(t, playground, "keyword_counting", "got4");
  await field(page, "Text").fill("I saw Peru. Chad was next. Then Mali.");
  await reply(page, '{"Paragraph 1": "I saw Peru.", "Paragraph 2": "Chad was next.", "Paragraph 3": "Then Mali."}');
  for (const counts of [{ Peru: 1 }, { Chad: 1 }, { Mali: 1 }, { Peru: 1, Chad: 1 }, { Peru: 1, Chad: 1, Mali: 1 }]) {
    await reply(page, JSON.stringify(counts));
  }
  assert.equal(await field(page, "Passage").inputValue(), "I saw Peru. Chad was next. Then Mali.");
});

test("a refusal is no state, verdict or score, in any task or reading", async (t) => {
  const page = await openBench(t, playground, "keyword_counting", "io");
  for (const task of ["keyword_counting", "sorting", "set_intersection", "doc_merge", "ranking"]) {
    await field(page, "Task").selectOption(task);
    await field(page, "Method").selectOption("io");
    await field(page, "Current answer").fill("[1, 2]");
    for (const step of ["Generate", "Improve", "Validate", "Score"]) {
      await choose(page, step);
      await field(page, "Reply 1").fill(REFUSAL);
      for (const reading of ["Strict", "Tolerant"]) {
        await choose(page, reading);
        assert.deepEqual(await cards(page), [], `${task}, ${step}, ${reading}`);
        await see(page, "No answer could be read from reply 1.");
      }
    }
  }
});

test("verdicts and scores come only from the replies that have one", async (t) => {
  const page = await openBench(t, playground, "sorting", "io");
  await pasteReplies(page, REFUSAL, "[1, 2]", "[2, 1]");
  assert.deepEqual(await cards(page), ["Draft 1", "Draft 2"]);
  await press(page, "Carry all on");
  await pasteReplies(page, "<Score1>4</Score1>", "<Score1>10</Score1> <Score2>8</Score2>");
  assert.deepEqual(await figures(page), ["10 of 10", "8 of 10"]);

  await choose(page, "Validate");
  await pasteReplies(page, "No mistakes found. The attempt is right.", REFUSAL);
  assert.deepEqual(await figures(page), ["Valid"]);
  await field(page, "Reply 2").fill("<Valid>no</Valid>");
  assert.deepEqual(await figures(page), ["Undecided: 1 yes, 1 no"]);
});

test("a document that was cut off is no draft, and one with no tags is doubted", async (t) => {
  const server = await startModelServer(t, () => ({ text: "The Recipient keeps all designs.", finish: "length" }));
  const page = await openBench(t, playground, "doc_merge", "io");
  await choose(page, "Fetch");
  await connect(page, server);
  await press(page, "Fetch replies");
  await see(page, "The server cut this reply off");
  assert.deepEqual(await cards(page), []);
  await field(page, "Reply 1").fill("Error: upstream service unavailable");
  await see(page.getByRole("article"), "Check that it is one");
  assert.equal(await button(page, "Carry on").getAttribute("class"), null);
});

test("a ranking shows its items, on the card, in the tray and in the input", async (t) => {
  const page = await openBench(t, playground, "ranking", "io", { viewport: { width: 390, height: 800 } });
  await field(page, "Items, one to a line").fill("Fig\nMelon\nPlum");
  await pasteReplies(page, "2 > 3 > 1");
  assert.deepEqual(await page.locator(".card li").allTextContents(), ["Melon", "Plum", "Fig"]);
  await press(page, "Carry on");
  await see(region(page, "Tray"), "Melon > Plum > Fig");
  assert.deepEqual(await region(page, "Input").getByRole("listitem").allTextContents(), ["Melon", "Plum", "Fig"]);
  await pasteReplies(page, "<Score>7</Score>");
  await press(page, "Remove reply 1");
  await pasteReplies(page, "<Score>8</Score>");
  await field(page, "Criterion").fill("heaviest first");
  await assertAccessible(page, "Workbench with an earlier reply and Undo");
});

test("faults name the field or the state, in the form's words", async (t) => {
  const page = await openBench(t, playground, "ranking", "io");
  await choose(page, "Score");
  assert.match(await fault(page), /^Start has no answer yet\./);
  await choose(page, "Aggregate");
  assert.equal(await fault(page), "Aggregate takes at least 2 states, and you have ticked 1 in the tray.");
  await choose(page, "Generate");
  await field(page, "Items, one to a line").fill("");
  assert.match(await fault(page), /^“Items, one to a line” of Start is empty/);
  await field(page, "Criterion").fill("");
  assert.match(await fault(page), /^“Criterion” of Start is empty/);

  await field(page, "Task").selectOption("doc_merge");
  await press(page, "Add a document");
  assert.match(await fault(page), /^“Document 5” of Start is empty/);

  await field(page, "Task").selectOption("sorting");
  await field(page, "Numbers").fill("");
  assert.equal(await fault(page), "“Numbers” of Start is empty.");
  await choose(page, "Aggregate");
  assert.match(await fault(page), /Start is about the whole input/);
  await choose(page, "Generate");
  await choose(region(page, "Input"), "JSON");
  await field(page, "State").fill('{"method": "io"}');
  assert.match(await fault(page), /^“Numbers” of Start is missing/);
});
