import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, connect, copied, field, region } from "./actions.mjs";
import { sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const promptOf = (page) => region(page, "Prompt text").textContent();

async function resultOf(page) {
  const thoughts = region(page, "Thoughts");
  await choose(thoughts, "JSON");
  const result = JSON.parse(await region(page, "Result as JSON").textContent());
  await choose(thoughts, "Cards");
  return result;
}

async function assertPromptHas(page, ...texts) {
  const prompt = await promptOf(page);
  for (const text of texts) assert.ok(prompt.includes(text), `No ${text} in:\n${prompt}`);
}

async function fetchFrom(page, server) {
  await choose(page, "Fetch");
  await connect(page, server);
}

test("keyword counting: split, count and aggregate by pasting", async (t) => {
  const page = await playground.open(t, { hash: "#workbench" });
  const passages = ["We left Nepal. ", "Fiji was warm. ", "Nepal called again. ", "Then Malta."];
  const counts = ['{"Nepal": 1}', '{"Fiji": 1}', '{"Nepal": 1}', '{"Malta": 1}'];
  await field(page, "Text").fill(passages.join(""));
  await assertPromptHas(page, passages.join(""));
  assert.equal(await copied(page, () => press(page, "Copy prompt")), await promptOf(page));

  const split = Object.fromEntries(passages.map((text, i) => [`Paragraph ${i + 1}`, text]));
  await field(page, "Reply 1").fill(JSON.stringify(split));
  assert.equal(await page.getByRole("article").count(), 4);
  await press(page, "Carry all on");

  for (const [index, passage] of passages.entries()) {
    await assertPromptHas(page, passage.trim());
    await field(page, "Reply 1").fill(`Output: ${counts[index]}`);
    await press(page, "Carry on");
  }

  assert.ok(await page.getByRole("radio", { name: "Aggregate" }).isChecked());
  const halves = ['{"Nepal": 1, "Fiji": 1}', '{"Nepal": 1, "Malta": 1}'];
  for (const [index, half] of halves.entries()) {
    await assertPromptHas(page, counts[2 * index], counts[2 * index + 1]);
    await field(page, "Reply 1").fill(half);
    await press(page, "Carry on");
  }
  await assertPromptHas(page, ...halves);
  await field(page, "Reply 1").fill('{"Nepal": 2, "Fiji": 1, "Malta": 1}');
  const [total] = await resultOf(page);
  assert.deepEqual(JSON.parse(total.current), { Nepal: 2, Fiji: 1, Malta: 1 });
  assert.deepEqual([total.aggr1, total.aggr2], halves);

  await press(page, "Carry on");
  await field(page, "Reply 1").fill("<Score>7</Score>");
  assert.deepEqual(await resultOf(page), [7]);
  await choose(page, "Validate");
  await field(page, "Reply 1").fill("<Valid>yes</Valid>");
  assert.equal(await resultOf(page), true);
  await choose(page, "Score");
  assert.equal(await field(page, "Reply 1").inputValue(), "<Score>7</Score>");
});

test("sorting: fetches several replies, and stores no key", async (t) => {
  const server = await startModelServer(t, () => "Output: [-4, 17, 23, 88]");
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Task").selectOption("sorting");
  await field(page, "Method").selectOption("io");
  await field(page, "Numbers").fill("88 17, -4 23");
  await assertPromptHas(page, "[88, 17, -4, 23]");
  await fetchFrom(page, server);
  await field(page, "Samples").fill("3");
  await press(page, "Fetch replies");
  await page.getByRole("heading", { name: "3 states" }).waitFor();

  const states = await resultOf(page);
  assert.deepEqual(
    states.map((state) => state.current),
    Array(3).fill("[-4, 17, 23, 88]"),
  );
  const sent = { prompt: await promptOf(page), model: "test-model", authorization: "Bearer test-key" };
  assert.deepEqual(server.requests, [sent, sent, sent]);
  const stored = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, document.cookie, location.href]),
  );
  assert.doesNotMatch(stored, /test-key/);
});

test("a late reply goes to the question that it answers", async (t) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const server = await startModelServer(t, () => held);
  const page = await playground.open(t, { hash: "#workbench" });
  await fetchFrom(page, server);
  await press(page, "Fetch replies");
  await field(page, "Task").selectOption("sorting");
  release("For keyword counting");
  await page.getByRole("button", { name: "Fetch replies" }).waitFor();
  assert.equal(await field(page, "Reply 1").inputValue(), "");
  await field(page, "Task").selectOption("keyword_counting");
  await becomes(() => field(page, "Reply 1").inputValue(), "For keyword counting");
});

test("marks the answer in a reply, which stays text", async (t) => {
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Method").selectOption("io");
  await field(page, "Reply 1").fill('🙂 <b>Voilà</b>: {"Fiji": 2} Anything else?');
  const reading = region(page, "How reply 1 was read");
  assert.equal(await reading.locator("mark").textContent(), '{"Fiji": 2}');
  assert.match(await reading.textContent(), /<b>Voilà<\/b>/);
  assert.equal(await region(page, "Reply 1 in strict reading").count(), 0);
});

test("shows what strict reading would have taken", async (t) => {
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Task").selectOption("sorting");
  await field(page, "Method").selectOption("io");
  await field(page, "Reply 1").fill("<think>Perhaps [9, 8]?</think>\n[1, 2, 3]");
  assert.equal((await resultOf(page))[0].current, "[1, 2, 3]");
  assert.equal(await region(page, "Reply 1 in strict reading").textContent(), "[9, 8]");
  await choose(page, "Strict");
  assert.equal((await resultOf(page))[0].current, "[9, 8]");
});

test("document merging: merges chosen documents, then aggregates states ticked in the tray", async (t) => {
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Task").selectOption("doc_merge");
  await field(page, "Method").selectOption("got2");
  for (const [text, flipped] of [
    ["First pair", [3, 4]],
    ["Second pair", [3, 4, 1, 2]],
  ]) {
    await choose(page, "Generate");
    await region(page, "Tray").getByText("Start").click();
    for (const number of flipped) await field(page, `Include document ${number}`).click();
    assert.equal(await field(page, "Reply 1").inputValue(), "");
    await field(page, "Reply 1").fill(`<Merged>${text}</Merged>`);
    await press(page, "Carry on");
  }
  await region(page, "Tray").getByText("Documents 3, 4").click();
  assert.doesNotMatch(await promptOf(page), /Second pair/);
  await region(page, "Tray").getByText("Documents 3, 4").click();
  await assertPromptHas(page, "First pair", "Second pair");
  await field(page, "Reply 1").fill("<Merged>All four</Merged>");
  const [merged] = await resultOf(page);
  assert.deepEqual([merged.current, merged.parts], ["All four", [0, 1, 2, 3]]);
});

test("shows errors in place, and keeps what was typed", async (t) => {
  const server = await startModelServer(t, () => ({ status: 401, message: "Unknown key" }));
  const page = await playground.open(t, { hash: "#workbench" });
  const alertIn = (name) => region(page, name).getByRole("alert").textContent();

  await field(page, "Reply 1").fill("Sorry, I cannot help.");
  await choose(region(page, "Thoughts"), "JSON");
  assert.match(await region(page, "How reply 1 was read").textContent(), /no_answer/);
  assert.equal(await region(page, "Result as JSON").count(), 0);

  await fetchFrom(page, server);
  await press(page, "Fetch replies");
  assert.match(await alertIn("Replies"), /Unknown key/);
  assert.equal(await field(page, "Reply 1").inputValue(), "Sorry, I cannot help.");

  await choose(page, "Improve");
  assert.match(await alertIn("Prompt"), /^Start has no answer yet/);

  await choose(region(page, "Input"), "JSON");
  await field(page, "State").fill("[1]");
  assert.match(await alertIn("Input"), /must be a JSON object/);
  assert.equal(await field(page, "State").inputValue(), "[1]");
});

test("every task and method gives a prompt, and fits a phone", async (t) => {
  const page = await playground.open(t, { hash: "#workbench", viewport: { width: 390, height: 800 } });
  for (const task of ["keyword_counting", "sorting", "set_intersection", "doc_merge"]) {
    await field(page, "Task").selectOption(task);
    const methods = await field(page, "Method").locator("option").count();
    assert.ok(methods >= 5);
    for (let index = 0; index < methods; index++) {
      await field(page, "Method").selectOption({ index });
      assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
      assert.notEqual(await promptOf(page), "");
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});

test("ranking: typed items reach the prompt, and an order is read", async (t) => {
  const page = await playground.open(t, { hash: "#workbench" });
  await field(page, "Task").selectOption("ranking");
  await field(page, "Items, one to a line").fill("Fig\nMelon\n\nPlum");
  await field(page, "Criterion").fill("heaviest first");
  await assertPromptHas(page, "Criterion: heaviest first\n[1] Fig\n[2] Melon\n[3] Plum");
  await field(page, "Reply 1").fill("2 > 3 > 1");
  assert.equal((await resultOf(page))[0].current, "[2, 3, 1]");
});
