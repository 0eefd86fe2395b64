// Why a thought won or lost, and editing its reply.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import {
  button,
  choose,
  connect,
  copiedAnswer,
  downloaded,
  field,
  importFile,
  nextBudget,
  numbersIn,
  press,
  region,
  repliesShown,
  see,
  setUpSorting,
  statusIs,
} from "./actions.mjs";
import { assertAccessible, rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { openSaved, runOf } from "./staged-runs.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const inspector = (page) => region(page, "Selected thought");
const select = (page, id) => page.locator(`[data-thought="${id}"]`).click();
const SORT = { task: "sorting", method: "io", input: { numbers: [3, 1, 2] } };

const bestOf = (id, settings, rivals = []) => [
  { id, ...settings },
  { id: `${id}_score`, op: "score", by: "errors" },
  { id: `${id}_best`, op: "keep_best_n", best: "lowest", after: [...rivals, `${id}_score`] },
];

async function openWith(t, nodes, replies) {
  const run = await runOf({ ...SORT, graph: { nodes } }, { model: async ({ id }) => replies[id] });
  return openSaved(playground, t, run.save());
}

async function edit(page, text) {
  await press(page, "Edit reply");
  await field(page, "Edited reply").fill(text);
  await press(page, "Use this reply");
}

test("the inspector names the winner, explains a tie, and says what a score counts", async (t) => {
  const replies = { "sort#0": "[1, 2]", "sort#1": "[1, 2, 3]", "sort#2": "[1, 2, 3]", "sort#3": "I would rather not." };
  const page = await openWith(t, bestOf("sort", { op: "generate", samples: 4 }), replies);
  await select(page, "sort#0");
  await see(inspector(page), "It lost to “Sort · reply 2”, which scored 0 against its 1.");
  await see(inspector(page), "The score counts the numbers missing, extra or out of order, so lower is better.");
  await select(page, "sort#3");
  await see(inspector(page), "No answer could be read from its reply, so nothing was made from it.");
  await select(page, "sort#2");
  await see(inspector(page), "It lost to “Sort · reply 2”. Both scored 0. A tie goes to the earlier reply.");
  await assertAccessible(page, "a beaten thought");
  await press(page, "Show Sort · reply 2");
  await see(inspector(page), "It was chosen over 2 others, 1 of them with the same score.");
});

test("a winner may be of an earlier or a later step", async (t) => {
  const nodes = [
    ...bestOf("sort", { op: "generate", samples: 2 }),
    ...bestOf("mend", { op: "improve" }, ["sort_best"]),
  ];
  const first = { "sort#0": "[1]", "sort#1": "[1, 2]" };
  const better = await openWith(t, nodes, { ...first, "mend#0": "[1, 2, 3]" });
  await select(better, "sort#0");
  await see(inspector(better), "It lost to “Sort · reply 2”, which scored 1 against its 2.");
  await press(better, "Show Sort · reply 2");
  await see(inspector(better), "It lost to “Mend · reply 1”, which scored 0 against its 1.");

  const same = await openWith(t, nodes, { ...first, "mend#0": "[2, 3]" });
  await select(same, "mend#0");
  await see(inspector(same), "“Sort · reply 2”. Both scored 1. A tie here keeps the one that was there before.");
});

test("a thought that was corrected points to its correction", async (t) => {
  const definition = {
    name: "rhyme",
    prompts: { generate: "Rhyme with {{word}}.", validate: "Does {{current}} rhyme?", improve: "Mend {{current}}." },
    graph: {
      nodes: [
        { id: "draft", op: "generate" },
        { id: "mend", op: "validate_and_improve" },
      ],
    },
  };
  async function model({ role, prompt }) {
    if (role === "judge") return prompt.includes("Does cat") ? "No." : "Yes.";
    return `<Answer>${prompt.includes("Mend") ? "moon" : "cat"}</Answer>`;
  }
  const run = await runOf({ task: "rhyme", definition, input: { word: "spoon" } }, { model });
  const page = await openSaved(playground, t, run.save());
  await select(page, "draft#0");
  await see(inspector(page), "It did not pass its check, so a correction took its place.");
  await inspector(page)
    .getByRole("button", { name: /^Show Mend/ })
    .click();
  await see(region(page, "Raw reply"), "moon");
});

test("an edit is marked and costs nothing, and can be undone after a reload or an export", async (t) => {
  const usage = { promptTokens: 100, completionTokens: 20, cost: 0.5 };
  const run = await runOf(SORT, { model: async () => ({ text: "[1, 2, 3]", usage }) });
  const page = await openSaved(playground, t, run.save());
  await select(page, "answer#0");
  for (const text of ["[1, 2]", "[1]"]) {
    await edit(page, text);
    await see(region(page, "Raw reply"), text);
  }
  await see(page, "1 reply · 120 tokens · $0.5 · 1 reply edited");
  await see(page.locator('[data-id="answer"]'), "edited");
  await press(page, "More");
  const file = await downloaded(page, () => page.getByText("Export the run").click());
  const elsewhere = await playground.open(t);
  await importFile(elsewhere, { "run.json": file });
  await page.reload();

  for (const each of [page, elsewhere]) {
    await select(each, "answer#0");
    await see(inspector(each), /^Edited$/);
    await press(each, "Undo the edit");
    await statusIs(each, "Done");
    await becomes(() => region(each, "Raw reply").textContent(), "[1, 2, 3]");
    await see(each, "1 reply · 120 tokens · $0.5 · saved");
    await button(each, "Undo the edit").waitFor({ state: "detached" });
  }
});

test("undoing an edit brings back a reply that was cut off, refused or missing as just that", async (t) => {
  const run = (await load()).createRun({ ...SORT, graph: { nodes: bestOf("sort", { op: "generate", samples: 4 }) } });
  run.answer("sort#0", { text: "[1, 2, 3]", truncated: true });
  run.answer("sort#1", { text: "[1, 2, 3]", refused: true });
  run.fail("sort#2", "The server is down.");
  run.answer("sort#3", "[1, 2]");
  const page = await openSaved(playground, t, run.save());
  for (const [sample, fault] of [
    "cut off before its end",
    "declined",
    /^There was no reply: The server is down\.$/,
  ].entries()) {
    await select(page, `sort#${sample}`);
    await edit(page, "Sorted: [1, 2, 3]");
    await statusIs(page, "Done");
    await press(page, "Undo the edit");
    await see(inspector(page), fault);
    await statusIs(page, "Incomplete");
    assert.equal(await repliesShown(page), 3);
  }
});

test("an edit takes nothing from a budget of replies", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  await setUpSorting(page, [30, 10, 20]);
  await connect(page, server);
  await field(region(page, "Problem"), "Unit of the budget").selectOption("replies");
  await nextBudget(page).fill("2");
  await press(page, "Start run");
  await statusIs(page, "Done");
  await choose(page, "List");
  await page
    .getByRole("listbox", { name: "Thoughts" })
    .getByRole("option", { name: /reply 1/ })
    .first()
    .click();
  await edit(page, "[10, 30]");
  await becomes(() => repliesShown(page), 2);
  await statusIs(page, "Done");
  assert.deepEqual(numbersIn(await copiedAnswer(page)), [10, 20, 30]);
});

test("the draft of an edit outlives Escape and a reload, but not Cancel", async (t) => {
  const page = await openSaved(playground, t, (await runOf(SORT, { model: simulatedModel() })).save());
  const draft = () => field(page, "Edited reply").inputValue();
  await select(page, "answer#0");
  await press(page, "Edit reply");
  await field(page, "Edited reply").fill("[1, 2, and so");
  await button(page, "Cancel").press("Escape");
  await inspector(page).waitFor({ state: "detached" });
  await select(page, "answer#0");
  await becomes(draft, "[1, 2, and so");
  await page.reload();
  await becomes(draft, "[1, 2, and so");
  await press(page, "Cancel");
  await press(page, "Edit reply");
  await becomes(draft, /\[1, ?2, ?3\]/);
});
