import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { readRows } from "thoughtgraph/files";
import { simulatedModel } from "thoughtgraph/testing";
import {
  button,
  choose,
  connect,
  downloaded,
  downloadedBytes,
  field,
  hasFocus,
  press,
  region,
  see,
  statusIs,
} from "./actions.mjs";
import { assertAccessible, rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { openSaved, runOf } from "./staged-runs.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const faultless = (problem, options) => runOf(problem, { model: simulatedModel(), ...options });
const open = async (t, run, options) => openSaved(playground, t, (await run).save(), options);
const grid = (page) => page.getByRole("table", { name: "Answer table" });
const cell = (page, row, column = 0) => grid(page).locator("tbody tr").nth(row).getByRole("button").nth(column);
const cellsAre = (page, texts) => becomes(() => grid(page).getByRole("button").allTextContents(), texts);
const detail = (page) => region(page, "Selected cell");
const marksAre = (page, text) =>
  becomes(async () => (await region(page, "Document text").locator("mark").allTextContents()).join("|"), text);
const rowsIn = async (page, format) =>
  readRows(await downloadedBytes(page, () => press(page, `Download ${format}`)), { header: true });

async function correct(page, text) {
  await field(page, "Correct to").fill(text);
  await press(page, "Save");
}

const schemaOf = (properties) => ({ type: "object", properties });
const FIRST_PAGE = "😀 A lease of the <b>shop</b>.\n\nTenant: Marlow Bakery\n\n";
const LEASES = {
  task: "extraction",
  input: {
    documents: [
      { name: "shop.pdf", text: `${FIRST_PAGE}Rent: £1,850\n`, pages: [0, FIRST_PAGE.length] },
      { name: "yard.txt", text: "Tenant: Lindqvist Ceramics\n" },
    ],
    schema: schemaOf({ tenant: { type: "string" }, rent: { type: "number" } }),
  },
};
const tickets = (texts, more) => ({
  task: "classification",
  input: {
    items: texts.map((text, at) => ({ id: `00${at}`, label: "mine", text })),
    labels: ["billing", "bug"],
    ...more,
  },
  options: { partSize: 2 },
});

for (const width of [1440, 390]) {
  test(`a cell shows its quote in the document, with the page, at ${width} px`, async (t) => {
    const page = await open(t, faultless(LEASES), { viewport: { width, height: 900 } });
    await cellsAre(page, ["Marlow Bakery", "1850", "Lindqvist Ceramics", " Not stated"]);
    assert.ok((await grid(page).boundingBox()).y < (await page.getByRole("application").boundingBox()).y);
    await cell(page, 0).click();
    await see(detail(page), "shop.pdf, page 1");
    await see(region(page, "Document text"), "<b>shop</b>");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await see(detail(page), "shop.pdf, page 2");
    await marksAre(page, /^[^|]*£1,850$/);
    await assertAccessible(page, "a table with a quote");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await see(detail(page), "The model found none in the document.");
    await field(page, "Correct to").press("Escape");
    await hasFocus(cell(page, 1, 1));
    await detail(page).waitFor({ state: "detached" });
  });
}

test("a correction is checked, marked, kept, exported and undone", async (t) => {
  const page = await open(t, faultless(LEASES));
  await cell(page, 0, 1).click();
  await correct(page, "1,900");
  await see(detail(page), "“rent” must be a number");
  await correct(page, "1900");
  await see(detail(page), "Corrected by hand (was 1850).");
  await marksAre(page, "");

  await page.reload();
  const corrected = ["Marlow Bakery", "1900 By hand", "Lindqvist Ceramics", " Not stated"];
  await cellsAre(page, corrected);
  const [row] = await rowsIn(page, "Excel");
  assert.deepEqual([row.rent, row["rent quote"], row.remark], ["1900", "", "rent: corrected by hand (was 1850)"]);
  assert.match(row["tenant quote"], /Marlow Bakery/);
  const { answer, evidence, rows } = JSON.parse(await downloaded(page, () => press(page, "Download JSON")));
  assert.deepEqual([answer[0].rent, rows[0].rent], [1900, 1900]);
  assert.deepEqual(
    evidence.cells.map((each) => each.field),
    ["tenant", "tenant"],
  );

  await press(page, "More");
  const elsewhere = await openSaved(playground, t, await downloaded(page, () => press(page, "Export the run")));
  await cellsAre(elsewhere, corrected);
  await cell(elsewhere, 0, 1).click();
  await press(elsewhere, "Undo");
  await marksAre(elsewhere, /£1,850$/);
  await cellsAre(elsewhere, corrected.with(1, "1850"));
});

test("labels are counted, filtered and corrected, and download with every column", async (t) => {
  const texts = ["a bug", "=HYPERLINK(1)", ...Array.from({ length: 60 }, (_, at) => `billing ${at}`)];
  const page = await open(t, faultless(tickets(texts)));
  await press(page, "Next rows");
  await see(grid(page), "billing 59");
  await press(page, "bug 1");
  await cellsAre(page, ["bug"]);
  await press(page, "Need a look 1");
  await cellsAre(page, [" No label fits"]);
  await cell(page, 0).click();
  await assertAccessible(page, "the labels");
  await field(page, "Correct to").selectOption("bug");
  await press(page, "Save");
  await button(page, "Need a look 0").waitFor();
  await press(page, "bug 2");
  await cellsAre(page, ["bug", "bug By hand"]);
  const rows = await rowsIn(page, "CSV");
  assert.equal(rows.length, 62);
  assert.deepEqual(Object.entries(rows[1]), [
    ["id", "001"],
    ["label", "mine"],
    ["text", "'=HYPERLINK(1)"],
    ["label (2)", "bug"],
    ["remark", "corrected by hand (was empty)"],
  ]);
});

test("several labels are corrected with checkboxes", async (t) => {
  const page = await open(t, faultless(tickets(["a bug", "neither"], { multiple: true })));
  await cellsAre(page, ["bug", "None"]);
  await cell(page, 0).click();
  await detail(page).getByRole("checkbox", { name: "billing" }).check();
  await press(page, "Save");
  await cellsAre(page, ["billing; bug By hand", "None"]);
});

test("the table fills as replies come, and a download meanwhile says so", async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const server = await startModelServer(t, async (prompt) => {
    if (prompt.includes("late")) await released;
    return rightReply(prompt);
  });
  const page = await open(t, (await load()).createRun(tickets(["a bug", "billing", "a late bug", "late billing"])));
  await cellsAre(page, Array(4).fill(" Waiting"));
  await connect(page, server);
  await page.getByRole("button", { name: /^Resume/ }).click();
  await cellsAre(page, ["bug", "billing", " Waiting", " Waiting"]);
  await button(page, "Need a look 0").waitFor();
  const remarks = (await rowsIn(page, "CSV")).map(({ remark }) => remark);
  assert.deepEqual(remarks.slice(1, 3), ["unfinished run", "unfinished run; not answered yet"]);

  await cell(page, 3).click();
  await field(page, "Correct to").selectOption("bug");
  release();
  await statusIs(page, "Done");
  await cellsAre(page, ["bug", "billing", "bug", "billing"]);
  await press(page, "Save");
  await cellsAre(page, ["bug", "billing", "bug", "bug By hand"]);
});

test("a correction stays with its thing while rows come in above it, and leaves with it", async (t) => {
  const documents = [
    { name: "a.txt", text: "A payment was made; the payee was Hart Roofing." },
    { name: "b.txt", text: "A payment was made; the payee was Vale Insurance." },
  ];
  const input = { documents, each: "payment", schema: schemaOf({ payee: { type: "string" } }) };
  const run = (await load()).createRun({ task: "extraction", input });
  const second = run.pending().find(({ prompt }) => prompt.includes("Vale"));
  run.answer(second.id, await rightReply(second.prompt));
  const page = await open(t, run);
  await see(page, "1 document still to read");
  await cell(page, 0).click();
  await correct(page, "Vale plc");
  await cellsAre(page, ["Vale plc By hand"]);
  await choose(page, "Demo");
  await press(page, "Resume with Demo (simulated)");
  await cellsAre(page, ["Hart Roofing", "Vale plc By hand"]);
  await see(detail(page), "b.txt");

  await press(page, "More");
  const { playground: labels } = JSON.parse(await downloaded(page, () => press(page, "Export the run")));
  run.replace(second.id, (await rightReply(second.prompt)).replace('"Vale Insurance"', '"Vale"'));
  const edited = await openSaved(playground, t, JSON.stringify({ ...JSON.parse(run.save()), playground: labels }));
  await see(edited, "Not applied: 1 correction");
  await cellsAre(edited, ["Vale"]);
});

test("a ranking of rows downloads every column, and its guessed places are marked", async (t) => {
  const items = [
    { id: "01", subject: "a long subject", customer: "Ann" },
    { id: "02", subject: "", customer: "Bo" },
    { id: "03", subject: "short", customer: "" },
  ];
  const page = await open(
    t,
    faultless({ task: "ranking", input: { items, columns: ["subject"], criterion: "shortest first" } }),
  );
  await cellsAre(page, ["1", "2", "3 Guessed"]);
  assert.deepEqual(await rowsIn(page, "Excel"), [
    { ...items[2], rank: "1", remark: "" },
    { ...items[0], rank: "2", remark: "" },
    { ...items[1], rank: "3", remark: "unranked: its place is a guess" },
  ]);
  await assertAccessible(page, "a ranking of rows");
});

test("a ranking of texts marks its guessed places on the page and in every download", async (t) => {
  const problem = { task: "ranking", input: { items: ["b", "a"], criterion: "best first" } };
  const page = await open(t, runOf(problem, { model: async () => "I cannot say." }));
  await becomes(() => page.getByRole("list", { name: "Ranking" }).getByText("Guessed").count(), 2);
  for (const format of ["Excel", "CSV"]) assert.match((await rowsIn(page, format))[0].remark, /^unranked/);
  assert.match(await downloaded(page, () => press(page, "Download Markdown")), /^1\. \w \(unranked/m);
  assert.match(JSON.parse(await downloaded(page, () => press(page, "Download JSON"))).rows[0].remark, /^unranked/);
});
