// What the stage shows first, what it keeps across a reload, and how it words a run's faults.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { button, choose, downloaded, field, paste, press, region, see, setUpSorting, statusIs } from "./actions.mjs";
import { sharedPlayground } from "./harness.mjs";
import { mergedText, openMerge, written } from "./merges.mjs";
import { digits, openSaved, runOf } from "./staged-runs.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();
const tasks = (await load()).describeTasks();

const PHONE = { viewport: { width: 390, height: 800 } };
const exampleOf = (task) => ({ task, input: tasks.find(({ name }) => name === task).examples[0].input });
const refusing = { model: async () => "I'm sorry, I can't help with that." };

/** Waits until the middle of `target` is on screen, with nothing over it. */
const isInSight = (target) =>
  until(() =>
    target.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );

for (const width of [1440, 390]) {
  test(`real work ends on its answer, also after a reload, with the graph a press away, at ${width} px`, async (t) => {
    const page = await playground.open(t, { viewport: { width, height: 800 } });
    const answer = page.getByRole("heading", { name: "Answer", exact: true });
    for (const task of ["doc_merge", "extraction", "classification", "ranking", "keyword_counting"]) {
      await field(page, "Task").selectOption(task);
      await press(page, "Start run");
      await see(page.locator(".run-bar h2"), tasks.find(({ name }) => name === task).runTitle.split(" ")[0]);
      await button(page, "Copy answer").waitFor();
      await isInSight(answer);
      await press(page, "See the graph");
      await isInSight(page.getByRole("list", { name: "Legend" }));
    }
    await page.reload();
    await isInSight(answer);
  });

  test(`a row's name stays in view beside its selected cell, at ${width} px`, async (t) => {
    const fields = ["tenant", "landlord", "guarantor", "agent", "surveyor", "insurer"];
    const text = fields.map((name) => `${name}: The ${name} company of Upper Marlow`).join("\n");
    const schema = { type: "object", properties: Object.fromEntries(fields.map((name) => [name, { type: "string" }])) };
    const input = { documents: [{ name: "lease-of-12-harbour-street.pdf", text }], schema };
    const run = await runOf({ task: "extraction", input }, { model: simulatedModel() });
    const page = await openSaved(playground, t, run.save(), { viewport: { width, height: 800 } });
    const row = page.getByRole("table", { name: "Answer table" }).locator("tbody tr");
    for (const cell of [row.getByRole("button").last(), row.getByRole("button").first()]) {
      await cell.press("Enter");
      await region(page, "Selected cell").waitFor();
      await until(async () => {
        const boxes = [page.locator(".answer-grid"), row.getByRole("rowheader"), cell].map((each) =>
          each.boundingBox(),
        );
        const [grid, name, selected] = await Promise.all(boxes);
        return name.x >= grid.x && selected.x >= name.x + name.width - 1;
      });
    }
  });
}

test("a figure in a merged table stays on one line at 390 px", async (t) => {
  const table = [
    "| Item | Description of the works | Amount | Total | Due |",
    "| --- | --- | --- | --- | --- |",
    "| Roof | Replacement of all the broken slates | £1,450 | **£11,450** | 1 March 2025 |",
  ].join("\n");
  const page = await openMerge(playground, t, await written([table, table], table), PHONE);
  for (const figure of ["£1,450", "£11,450"]) {
    const lines = await mergedText(page)
      .getByText(figure, { exact: true })
      .evaluate((element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return new Set([...range.getClientRects()].map(({ top }) => top)).size;
      });
    assert.equal(lines, 1, figure);
  }
});

test("replies that cannot be read never look like a result, and no message cites an id", async (t) => {
  for (const [problem, hasStandIn] of [
    [exampleOf("keyword_counting"), false],
    [{ task: "sorting", method: "got", input: { numbers: digits(32) } }, false],
    [exampleOf("doc_merge"), true],
    [exampleOf("ranking"), true],
  ]) {
    const page = await openSaved(playground, t, (await runOf(problem, refusing)).save());
    const notice = page.locator(".answer-incomplete");
    await see(
      notice,
      hasStandIn ? "No reply could be read. What follows is not the model's answer" : /^No reply could be read\.$/,
    );
    await see(notice, /No reply for “[A-Z]/);
    assert.doesNotMatch(await notice.textContent(), /No reply for "|\w\[\d|\w#\d/);
    assert.equal(await button(page, "Copy answer").count(), Number(hasStandIn));
    if (hasStandIn) assert.match(await downloaded(page, () => press(page, "Download JSON")), /No reply for “[A-Z]/);
    else await see(region(page, "Answer"), "No reply gave an answer.");
  }
});

test("a failed check, a missing rating and a long prompt are named as the graph names them", async (t) => {
  const definition = {
    name: "rhyme",
    prompts: {
      generate: `Rhyme with {{word}}.${" Take care.".repeat(900)}`,
      score: "Rate {{current}}.",
      validate: "Does {{current}} rhyme?",
      improve: "Mend {{current}}.",
    },
    graph: {
      nodes: [
        { id: "draft", op: "generate", samples: 2 },
        { id: "rate", op: "score" },
        { id: "best", op: "keep_best_n" },
        { id: "check", op: "validate_and_improve", tries: 0 },
      ],
    },
  };
  const model = async ({ role }) => (role === "judge" ? "No." : "<Answer>cat</Answer>");
  const run = await runOf(
    { task: "rhyme", definition, input: { word: "spoon" }, options: { contextTokens: 2000 } },
    { model },
  );
  const notice = (await openSaved(playground, t, run.save())).locator(".answer-incomplete");
  await see(notice, "“Draft · reply 1” failed its check.");
  await see(notice, "without a rating of “Draft · reply 1”, “Draft · reply 2”.");
  await see(notice, /The prompt of “Draft” has about .*the model's context holds 2000\./);
});

test("a reply that is typed in the paste queue outlives a reload, with its prompt, until it is used", async (t) => {
  const page = await playground.open(t);
  const box = field(page, "2. Paste the reply");
  await setUpSorting(page, digits(64));
  await choose(page, "Paste");
  await press(page, "Start run");
  const first = await region(page, "Prompt to copy").textContent();
  await field(page, "Ready prompts").selectOption({ index: 1 });
  const prompt = await region(page, "Prompt to copy").textContent();
  assert.notEqual(prompt, first);
  await box.fill("[0, 0, 1");
  await page.reload();
  await becomes(() => box.inputValue(), "[0, 0, 1");
  assert.equal(await region(page, "Prompt to copy").textContent(), prompt);
  await paste(page, "[0, 0, 1]");
  await becomes(() => box.inputValue(), "");
  await page.reload();
  await statusIs(page, "Waiting for you");
  assert.equal(await box.inputValue(), "");
});

test("a graph in the paper's format outlives a reload, until it is closed", async (t) => {
  const page = await openSaved(
    playground,
    t,
    JSON.stringify([{ operation: "generate", thoughts: [{ current: "a" }] }]),
  );
  await page.reload();
  await see(region(page, "Reference graph"), "run.json");
  await press(page, "Close");
  await page.reload();
  await page.locator(".welcome").waitFor();
});
