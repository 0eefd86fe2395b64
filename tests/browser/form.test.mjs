// The form is built from the tasks' descriptions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";
import { load } from "thoughtgraph";
import { copiedAnswer, field, press, region, see, statusIs } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";

const playground = await sharedPlayground();
const tasks = (await load()).describeTasks();

const choicesOf = (page, name) => field(page, name).locator("option").allTextContents();

async function sharedProblem(page) {
  await press(page, "Share");
  const link = await field(page, "Link").inputValue();
  await page.keyboard.press("Escape");
  return { link, ...JSON.parse(inflateRawSync(Buffer.from(link.split("#share=1.")[1], "base64url"))) };
}

test("each task has its inputs, methods, options and examples, and an example comes back as it went in", async (t) => {
  const page = await playground.open(t);
  await page.getByText("More options").click();
  assert.deepEqual(await choicesOf(page, "Task"), [...tasks.map(({ title }) => title), "Your own task (JSON)"]);
  for (const { name, purpose, inputs, methods, options, examples } of tasks) {
    await field(page, "Task").selectOption(name);
    await see(page, purpose);
    assert.deepEqual(
      await choicesOf(page, "Method"),
      methods.filter(({ aliasOf }) => !aliasOf).map(({ title }) => title),
    );
    for (const { title, input, documentNames } of examples) {
      await field(page, "Example").selectOption(title);
      const shared = await sharedProblem(page);
      assert.deepEqual([shared.problem.task, shared.problem.input, shared.documentNames], [name, input, documentNames]);
    }
    await field(page, "Method").selectOption(methods[0].name);
    for (const { label, kind } of [...inputs, ...options]) {
      const shown = { items: `${label}, one to a line`, documents: "Text of document 1" }[kind] ?? label;
      assert.equal(await field(page, shown).count(), 1, `${name}: ${shown}`);
    }
  }
});

test("a yes-or-no input may be left out, and a link keeps a no", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("keyword_counting");
  await field(page, "Text").fill("We flew to Turkey. In Turkey we ate turkey.");
  await field(page, "Known terms, one to a line").fill("Turkey");
  assert.equal("matchCase" in (await sharedProblem(page)).problem.input, false);

  await field(page, "Match case").selectOption("Yes");
  await press(page, "Start run");
  await statusIs(page, "Done");
  assert.equal(await copiedAnswer(page), "Turkey: 2");
  await page.getByRole("group", { name: "Not counted, for their case" }).getByRole("button").click();
  await see(page, "1 of 1 in another case");
  assert.deepEqual(await region(page, "Counted text").locator("mark").allTextContents(), ["turkey"]);
  await assertAccessible(page, "mentions in another case");

  await field(page, "Match case").selectOption("No");
  const other = await page.context().newPage();
  await other.goto((await sharedProblem(page)).link);
  await see(other, "This problem came from a link");
  await press(other, "Start run");
  await statusIs(other, "Done");
  assert.equal(await copiedAnswer(other), "Turkey: 3");
});

test("the drafts that release 0.1 stored open", async (t) => {
  const init = () => {
    const blank = { method: "auto", documents: [], definition: "", options: {} };
    const current = { ...blank, task: "keyword_counting", method: "got8", options: { samples: "2" } };
    current.fields = { text: "Only Fiji.", subject: "islands", keywords: "Fiji\nBali" };
    const merging = { ...blank, task: "doc_merge", fields: { kind: "rules" } };
    merging.documents = [{ name: "Pets", text: "No ferrets." }];
    sessionStorage.setItem("thoughtgraph.drafts.1", JSON.stringify({ current, others: { doc_merge: merging } }));
  };
  const page = await playground.open(t, { init });
  assert.deepEqual((await sharedProblem(page)).problem, {
    task: "keyword_counting",
    input: { text: "Only Fiji.", subject: "islands", keywords: ["Fiji", "Bali"] },
    method: "got8",
    options: { samples: 2 },
  });
  await field(page, "Task").selectOption("doc_merge");
  const { problem, documentNames } = await sharedProblem(page);
  assert.deepEqual([problem.input, documentNames], [{ documents: ["No ferrets."], kind: "rules" }, ["Pets"]]);
});

test("a long text is shown in part until it is edited, and is used whole", async (t) => {
  const text = "We flew to Peru. ".repeat(3000);
  const page = await playground.open(t);
  await field(page, "Task").selectOption("keyword_counting");
  await field(page, "Text").fill(text);
  await field(page, "Task").focus();
  await see(page, "51,000 characters");
  assert.ok((await field(page, "Text").inputValue()).length < 3000);
  assert.equal(await field(page, "Text").isEditable(), false);
  await press(page, "Show all and edit");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("Fiji.");
  assert.equal((await sharedProblem(page)).problem.input.text, `${text}Fiji.`);
});
