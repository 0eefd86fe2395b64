// Files in and out of the built page. The harness fails a test on any breach of its Content-Security-Policy.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readDocument, readTable } from "thoughtgraph/files";
import { sheetData, workbook } from "../js/workbooks.mjs";
import { choose, downloadedBytes, drop, field, press, region, see, visit } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { openSaved, runOf } from "./staged-runs.mjs";

const playground = await sharedPlayground();

const sample = (name) => readFileSync(new URL(`../cases/files/${name}`, import.meta.url));
const saved = (page, format) => downloadedBytes(page, () => press(page, `Download ${format}`));
const holds = (page, text) => page.waitForFunction((text) => document.querySelector("textarea").value === text, text);

test("each kind of document is read in the page as in Node, and their merge downloads as a Word file", async (t) => {
  const names = ["clause-labels.docx", "chinese.pdf", "tickets.xlsx", "mail.eml", "page.html"];
  const page = await playground.open(t);
  await drop(page, page.getByText("Drop Word"), Object.fromEntries(names.map((name) => [name, sample(name)])));
  await field(page, "Text of document 5").waitFor();
  for (const [index, name] of names.entries()) {
    const text = await field(page, `Text of document ${index + 1}`).inputValue();
    assert.equal(text, await readDocument(sample(name), { name }));
  }
  await press(page, "Start run");
  await see(region(page, "Answer"), "租金为每月900元");
  const text = await readDocument(await saved(page, "Word"));
  for (const part of [/2\.1\W+The cafe/, /租金为每月900元/, /Login fails/, /€125000/]) assert.match(text, part);
});

test("a workbook asks for its sheet and then its column, and either can be changed", async (t) => {
  const book = workbook({
    Sizes: sheetData(["width", "height"], [5, 70], [3, 90]),
    Weights: sheetData(["kg"], [8], [2]),
  });
  const page = await playground.open(t);
  await field(page, "Task").selectOption("sorting");
  await drop(page, field(page, "Numbers"), { "stock.xlsx": await book.arrayBuffer() });
  await field(page, "Sheet of stock.xlsx").selectOption("Sizes");
  await field(page, "Column of stock.xlsx").selectOption("height");
  await holds(page, "70, 90");
  await assertAccessible(page, "the choice of a sheet");
  await field(page, "Sheet of stock.xlsx").selectOption("Weights");
  await holds(page, "8, 2");
  assert.equal(await field(page, "Column of stock.xlsx").count(), 0);
});

test("Compare takes its problems from a chosen sheet", async (t) => {
  const book = workbook({ Notes: sheetData(["by"], ["Ada"]), Lists: sheetData(["numbers"], ["[2, 1]"], ["[4, 3]"]) });
  const page = await playground.open(t);
  await visit(page, "Compare");
  await choose(page, "Excel or CSV file");
  await drop(page, page.getByText("Drop a table"), { "lists.xlsx": await book.arrayBuffer() });
  await field(page, "Sheet of lists.xlsx").selectOption("Lists");
  await see(page, "2 rows");
});

test("a table downloads as a workbook, or the page says why it cannot", async (t) => {
  const rank = async (items) => {
    const run = await runOf({ task: "ranking", input: { items, criterion: "shortest first" } });
    return [await openSaved(playground, t, run.save()), run.result().answer];
  };
  const [page, answer] = await rank(["=1+1", "007", "Login fails"]);
  assert.deepEqual(await readTable(await saved(page, "Excel")), {
    columns: ["item", "rank", "remark"],
    rows: answer.map((item, index) => [item, `${index + 1}`, ""]),
  });
  const [other] = await rank(["Short", "long ".repeat(7000)]);
  await press(other, "Download Excel");
  await see(other, /Excel file could not be made.*32,767/);
});
