// The form is built from the tasks' descriptions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { readNamedDocument } from "thoughtgraph/files";
import { copiedAnswer, drop, field, press, region, see, sharedProblem, statusIs } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();
const tasks = (await load()).describeTasks();

const choicesOf = (page, name) => field(page, name).locator("option").allTextContents();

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
      const { problem } = await sharedProblem(page);
      const documents = documentNames?.map((each, index) => ({ name: each, text: input.documents[index] }));
      assert.deepEqual([problem.task, problem.input], [name, { ...input, ...(documents && { documents }) }]);
    }
    await field(page, "Method").selectOption(methods[0].name);
    for (const { label, kind } of [...inputs, ...options]) {
      if (kind === "rows") await see(page, "Drop an Excel");
      else if (kind !== "columns") {
        const shown = { documents: "Text of document 1", fields: "Name of field 1" }[kind] ?? label;
        assert.equal(await field(page, shown).count(), 1, `${name}: ${shown}`);
      }
    }
  }
});

test("a yes-or-no input may be left out, and a link keeps a no", async (t) => {
  const page = await playground.open(t);
  await field(page, "Task").selectOption("keyword_counting");
  await field(page, "Text").fill("We flew to Turkey. In Turkey we ate turkey.");
  await field(page, "Known terms").fill("Turkey");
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
    current.fields = { text: "Only Fiji.", subject: "islands", keywords: "Fiji\nBali, North" };
    const merging = { ...blank, task: "doc_merge", fields: { kind: "rules" } };
    merging.documents = [{ name: "Pets", text: "No ferrets." }];
    sessionStorage.setItem("thoughtgraph.drafts.1", JSON.stringify({ current, others: { doc_merge: merging } }));
  };
  const page = await playground.open(t);
  await page.addInitScript(init);
  await page.reload();
  assert.deepEqual((await sharedProblem(page)).problem, {
    task: "keyword_counting",
    input: { text: "Only Fiji.", subject: "islands", keywords: ["Fiji", "Bali, North"] },
    method: "got8",
    options: { samples: 2 },
  });
  await field(page, "Task").selectOption("doc_merge");
  const { input, method } = (await sharedProblem(page)).problem;
  assert.deepEqual([input, method], [{ documents: [{ name: "Pets", text: "No ferrets." }], kind: "rules" }, "auto"]);
});

const taskOf = (name) => tasks.find((task) => task.name === name);
const labelOf = (input) => taskOf("doc_merge").inputs.find(({ name }) => name === input).label;

test("a merge starts on verbatim, and an input that its method refuses is hidden and not sent, but kept", async (t) => {
  const page = await playground.open(t);
  const instruction = field(page, labelOf("instruction"));
  await becomes(() => field(page, "Method").inputValue(), "verbatim");
  assert.equal(await instruction.count(), 0);
  await field(page, labelOf("prefer")).selectOption("last");
  await field(page, "Method").selectOption("auto");
  await instruction.fill("Leave out the budget");
  const sent = async () => {
    const { input } = (await sharedProblem(page)).problem;
    return [input.prefer, input.instruction];
  };
  assert.deepEqual(await sent(), ["last", "Leave out the budget"]);

  await field(page, "Method").selectOption("verbatim");
  assert.deepEqual(await sent(), ["last", undefined]);
  await press(page, "Start run");
  await statusIs(page, "Done");
  await field(page, "Method").selectOption("auto");
  assert.equal(await instruction.inputValue(), "Leave out the budget");
});

test("a file keeps its name and its pages until its text is edited, and never joins the example", async (t) => {
  const bytes = readFileSync(new URL("../cases/files/lease.pdf", import.meta.url));
  const lease = await readNamedDocument(bytes, { name: "lease.pdf" });
  assert.ok(lease.pages.length > 0);
  const page = await playground.open(t);
  await field(page, labelOf("prefer")).selectOption("first");
  await drop(page, page.getByText("Drop Word"), { "lease.pdf": bytes });
  await becomes(() => field(page, "Name of document 1").inputValue(), "lease.pdf");
  await press(page, "Add a document");
  await field(page, "Text of document 2").fill("No ferrets.");
  const { link, problem } = await sharedProblem(page);
  assert.deepEqual([problem.input.documents, problem.input.prefer], [[lease, "No ferrets."], "first"]);

  const other = await page.context().newPage();
  await other.goto(link);
  await see(other, "This problem came from a link");
  await field(other, "Name of document 1").fill("Lease");
  assert.deepEqual((await sharedProblem(other)).problem.input.documents[0], { ...lease, name: "Lease" });
  await field(other, "Text of document 1").fill("The rent is due.");
  assert.deepEqual((await sharedProblem(other)).problem.input.documents[0], {
    name: "Lease",
    text: "The rent is due.",
  });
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
