// Inputs of the kinds `rows` and `columns`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sheetData, workbook } from "../js/workbooks.mjs";
import {
  cannotStart,
  choose,
  drop,
  field,
  openLink,
  press,
  region,
  see,
  sharedInput,
  sharedProblem,
  statusIs,
} from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const TICKETS = 'id,subject,body\n7,Late,"A week,\nand more"\n8,,No subject\n9,No body,\n';
const ROWS = [
  { id: "7", subject: "Late", body: "A week,\nand more" },
  { id: "8", subject: "", body: "No subject" },
  { id: "9", subject: "No body", body: "" },
];

const dropRows = (page, files) => drop(page, page.getByText("Drop an Excel"), files);

async function openTask(t, task, options) {
  const page = await playground.open(t, options);
  await field(page, "Task").selectOption(task);
  return page;
}

test("a dropped table keeps its rows and columns, and the model sees the ticked ones", async (t) => {
  const page = await openTask(t, "ranking", { viewport: { width: 390, height: 800 } });
  await dropRows(page, { "tickets.csv": TICKETS });
  await see(page, "3 rows, 3 columns");
  await cannotStart(page, "Fill in “Criterion”");
  await field(page, "Criterion").fill("most urgent first");
  assert.deepEqual(await sharedInput(page), {
    items: ROWS,
    columns: ["subject", "body"],
    criterion: "most urgent first",
  });
  await assertAccessible(page, "a table in the form");

  await field(page, "subject").uncheck();
  await see(page, "1 row has nothing in the ticked ones");
  await field(page, "body").uncheck();
  await cannotStart(page, "Columns that the model sees: tick at least one");
  await field(page, "subject").check();
  await field(page, "id").check();
  await page.reload();
  await choose(page, "Paste");
  await press(page, "Start run");
  const prompt = await region(page, "Prompt to copy").textContent();
  assert.match(prompt, /id: 7 \| subject: Late/);
  assert.doesNotMatch(prompt, /A week/);
});

test("a file dropped anywhere takes away what is still the example's, and leaves what the user has typed", async (t) => {
  const page = await openTask(t, "classification");
  await field(page, "Labels").fill("urgent, calm");
  await drop(page, page.getByText("Split a big job"), { "tickets.csv": TICKETS });
  await see(page, "3 rows");
  assert.deepEqual(await sharedInput(page), { items: ROWS, columns: ["subject", "body"], labels: ["urgent", "calm"] });
});

test("nothing starts while a file waits for a choice, or after it could not be read", async (t) => {
  const book = workbook({ Notes: sheetData(["by"], ["Ada"]), Stock: sheetData(["item", "kg"], ["Rice", 8]) });
  const page = await openTask(t, "ranking");
  await dropRows(page, { "stock.xlsx": await book.arrayBuffer() });
  await cannotStart(page, "choose the sheet of stock.xlsx");
  await field(page, "Sheet of stock.xlsx").selectOption("Stock");
  await field(page, "Criterion").fill("heaviest first");
  assert.deepEqual((await sharedInput(page)).items, [{ item: "Rice", kg: "8" }]);
  await dropRows(page, { "broken.json": "[{" });
  await cannotStart(page, "Items: broken.json could not be read");

  await field(page, "Task").selectOption("sorting");
  await drop(page, field(page, "Numbers"), { "sizes.csv": "width,height\n5,70\n3,90\n" });
  await cannotStart(page, "Choose the column of sizes.csv");
  await press(page, "Leave the file out");
  await see(page, "With no mistakes");
});

test("a pasted table is rows unless the user says otherwise, and plain lines stay strings", async (t) => {
  const page = await openTask(t, "ranking");
  const items = async () => (await sharedInput(page)).items;
  await field(page, "Items").fill(TICKETS);
  assert.deepEqual(await items(), ROWS);

  await field(page, "Items").fill("Paris\tFrance\nRome\tItaly");
  assert.deepEqual(await items(), [{ Paris: "Rome", France: "Italy" }]);
  await field(page, "The first row names the columns").uncheck();
  assert.deepEqual((await items())[0], { "Column 1": "Paris", "Column 2": "France" });
  await choose(page, "Plain lines");
  await field(page, "Items").fill("Paris\tFrance\nRome\tItaly\nOslo\tNorway");
  assert.deepEqual(await items(), ["Paris\tFrance", "Rome\tItaly", "Oslo\tNorway"]);

  await field(page, "Items").fill("To do:\n- Milk, eggs\n\n- Rent, 1,200");
  const input = await sharedInput(page);
  assert.deepEqual([input.items, input.columns], [["To do:", "- Milk, eggs", "- Rent, 1,200"], undefined]);
});

test("a row that was taken for a total is named, and can be kept", async (t) => {
  const page = await openTask(t, "ranking");
  await dropRows(page, { "firms.csv": "firm,staff\nShell,9\nEni,3\nTotal,10" });
  await see(page, /Total, 10.*taken for a total/);
  await field(page, "Keep every row").check();
  await see(page, "3 rows, 2 columns");
});

test("columns keep their order and odd names, also through a link", async (t) => {
  const page = await openTask(t, "ranking");
  const header = () => region(page, "The first rows").getByRole("columnheader").allTextContents();
  const names = ["name", "__proto__", "2024", "name (2)", "Column 5"];
  await dropRows(page, { "odd.csv": "name,__proto__,2024,name,\na,b,3,d,e\nf,g,8,i,j" });
  await field(page, "The first row names the columns").check();
  await becomes(header, names);
  await field(page, "Criterion").fill("best first");
  const shared = await sharedProblem(page);
  assert.deepEqual(
    names.map((name) => shared.problem.input.items[0][name]),
    ["a", "b", "3", "d", "e"],
  );
  await field(page, "Task").selectOption("sorting");
  await openLink(page, shared);
  assert.deepEqual(await header(), names);
  await press(page, "Start run");
  await statusIs(page, "Done");
});

test("items from a link, or from a draft of release 0.1, come back whole", async (t) => {
  const init = () => {
    const fields = { items: "id,name\n1,Ada\n2,Bo", criterion: "best first", top: "" };
    const current = { task: "ranking", method: "auto", fields, documents: [], definition: "", options: {} };
    sessionStorage.setItem("thoughtgraph.drafts.1", JSON.stringify({ current, others: {} }));
  };
  const page = await playground.open(t);
  await page.addInitScript(init);
  await page.reload();
  const lines = ["id,name", "1,Ada", "2,Bo"];
  assert.deepEqual((await sharedInput(page)).items, lines);
  for (const items of [lines, ["Two\nlines", " ", "x"], [{ a: 1, b: [null] }, { c: "d" }, "plain"]]) {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await openLink(other, { problem: { task: "ranking", input: { items, criterion: "best first" } } });
    assert.deepEqual(await sharedInput(other), { items, criterion: "best first" });
  }
});

test("a table too large to store costs none of the rest of the form", async (t) => {
  const page = await openTask(t, "sorting");
  await field(page, "Numbers").fill("3, 1, 2");
  await field(page, "Task").selectOption("classification");
  const rows = Array.from({ length: 200_000 }, (_, index) => `T-${index},Ticket ${index},A late parcel`);
  const buffer = Buffer.from(`id,subject,body\n${rows.join("\n")}`);
  const open = () => page.locator(".drop-hint input").setInputFiles({ name: "all.csv", mimeType: "text/csv", buffer });
  await open();
  await see(page, "200,000 rows, 3 columns");
  await field(page, "subject").uncheck();
  await field(page, "Labels").fill("late, lost");

  await page.reload();
  await see(page, "could not keep all.csv");
  await cannotStart(page, "Fill in “Items”");
  assert.equal(await field(page, "Labels").inputValue(), "late, lost");
  await open();
  assert.equal(await field(page, "subject").isChecked(), false);
  assert.equal(await page.getByText("could not keep").count(), 0);
  await field(page, "Task").selectOption("sorting");
  assert.equal(await field(page, "Numbers").inputValue(), "3, 1, 2");
});
