// Reading a merge: its text, its sources, its findings and its changes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { readDocument } from "thoughtgraph/files";
import { choose, downloadedBytes, field, hasFocus, importFile, press, region, see } from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { DRAFTS, HEATING, mergedText, notice, openMerge, passages, RENT, verbatim, written } from "./merges.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();
const open = async (t, run, options) => openMerge(playground, t, await run, options);

/** The words of each block, less the page's notes on it. */
const textsOf = (blocks) =>
  blocks.evaluateAll((all) =>
    all.map((block) => {
      const copy = block.cloneNode(true);
      for (const note of copy.querySelectorAll(".block-sources, .block-flag")) note.remove();
      return copy.textContent;
    }),
  );

for (const width of [1440, 390]) {
  test(`a paragraph shows its sources' passages, by mouse and by keyboard, at ${width} px`, async (t) => {
    const page = await open(t, verbatim(DRAFTS), { viewport: { width, height: 900 } });
    const places = () => passages(page).locator("small").allTextContents();
    await mergedText(page).getByText("The tenant pays").click();
    await becomes(places, ["a.pdf, page 1", "b.docx"]);
    assert.deepEqual(await passages(page).locator("p").allTextContents(), [RENT, RENT]);

    await page.keyboard.press("ArrowDown");
    await becomes(places, ["a.pdf, page 2", "b.docx"]);
    await becomes(() => passages(page).locator("mark").allTextContents(), ["60", "30"]);
    await assertAccessible(page, "a conflict's passages");
    await page.keyboard.press("Escape");
    await see(passages(page), "Select a paragraph");

    for (let presses = 0; presses < 7; presses++) await page.keyboard.press("ArrowDown");
    await becomes(() => passages(page).locator("p").allTextContents(), [HEATING]);
  });
}

test("clause labels stand as written, nothing is hidden, and a marker stays in its cell", async (t) => {
  const lines = ["1. One.", "2. Two.", "2.1 Two, first.", "(a) For [the name](26).", "2. Two again.", "7) Seven."];
  const table = [
    "| Item | Price |",
    "| --- | --- |",
    "| Desk | [Conflict: a: £380 \\| b: £395] |",
    "| Lamp | £5 | extra |",
  ];
  const text = `${lines.join("\n")}\n\n[^1]: Unquoted.\n\n[1]: Source\n\n${table.join("\n")}`;
  const page = await open(t, written([text, "1. One."], text));
  assert.deepEqual(await textsOf(mergedText(page).locator("p")), [...lines, "[^1]: Unquoted.", "[1]: Source"]);
  const style = (list) => getComputedStyle(list).listStyleType;
  assert.equal(await mergedText(page).locator("ol").first().evaluate(style), "none");
  const cells = await textsOf(mergedText(page).locator("td:not(.row-notes)"));
  assert.deepEqual(cells, ["Desk", "[Conflict: a: £380 | b: £395]", "", "Lamp", "£5", "extra"]);
});

test("a conflict far down a long table is one click away, under the table's header", async (t) => {
  const table = (price) => {
    const rows = Array.from(
      { length: 1500 },
      (_, i) => `| Article ${i} of the stock | £${i === 1400 ? price : i + 1} |`,
    );
    return ["| Item | Price |", "| --- | --- |", ...rows].join("\n");
  };
  const page = await open(t, verbatim([table(380), table(395)]));
  assert.equal(await mergedText(page).getByText("Article 1400 ").count(), 0);
  await press(region(page, "Conflicts"), "Show");
  await hasFocus(mergedText(page));
  const cells = await textsOf(mergedText(page).locator("tr.selected td:not(.row-notes)"));
  assert.deepEqual(cells, ["Article 1400 of the stock", "[Conflict: document 1: £380 | document 2: £395]"]);
  assert.deepEqual(await mergedText(page).getByRole("columnheader").allTextContents(), ["Item", "Price"]);
  await press(passages(page), "Keep Document 2");
  await becomes(async () => (await textsOf(mergedText(page).locator("tr.selected td")))[1], "£395");
  await assertAccessible(page, "a table");
});

test("a changed meaning is shown beside its source, and the passages that are left to read are listed", async (t) => {
  const duty = "The tenant shall not sublet the flat to any other person.";
  const documents = [`${duty}\n\nSmoking indoors is forbidden throughout the building.`, "The keys are at the desk."];
  const run = await written(documents, `${duty.replace(" not", "")}\n\nThe keys are at the desk.`);
  const { byCode, byJudge, toRead } = run.result().evidence.verified;
  assert.ok(toRead.length > 0);
  const page = await open(t, run);
  await becomes(
    async () => (await region(page, "Changed meaning").locator("mark").allTextContents()).join().trim(),
    "not",
  );
  await see(mergedText(page).locator("p", { hasText: "shall sublet" }), "Changed meaning");
  await see(
    page,
    new RegExp(`^${byCode} passages? verified by code, ${byJudge} by a judge, ${toRead.length} left to read$`),
  );
  assert.deepEqual(
    await region(page, "Left to read").locator("p").allTextContents(),
    toRead.map(({ text }) => text),
  );
  await assertAccessible(page, "a changed meaning");
});

test("a reference that may lead elsewhere is flagged, and leads to the clause that it meant", async (t) => {
  const [rent, deposit] = ["The tenant pays a rent of $900 a month.", "A deposit is held in a separate bank account."];
  const documents = [
    `1. ${rent}\n\n2. Pets need the consent of the landlord.\n\n3. ${deposit}`,
    `1. ${rent}\n\n2. ${deposit}\n\n3. Interest on the sum under clause 2 belongs to whoever paid it.`,
  ];
  const page = await open(t, verbatim(documents));
  await see(region(page, "Broken references").locator("mark"), "clause 2");
  await press(page, "Show what it meant");
  await see(mergedText(page).locator(".selected"), deposit);
});

test("the changes against a source, or between two, are shown and go into Word as tracked changes", async (t) => {
  const page = await open(t, verbatim(DRAFTS, { prefer: "last" }), { viewport: { width: 390, height: 800 } });
  const marked = async (tag) => (await page.locator(`.redline ${tag}`).allTextContents()).map((text) => text.trim());
  await choose(page, "Changes");
  await becomes(() => marked("ins"), ["30", HEATING]);
  assert.deepEqual(await marked("del"), ["60"]);
  await see(page, /^2 changes$/);
  await assertAccessible(page, "the changes");

  const bytes = await downloadedBytes(page, () => press(page, "Download Word with tracked changes"));
  const xml = strFromU8(unzipSync(bytes)["word/document.xml"]);
  assert.match(xml, /<w:delText[^>]*>60</);
  assert.match(xml, /<w:ins .*48 hours/);
  assert.ok((await readDocument(bytes)).includes(notice(30)));

  await field(page, "Changes from").selectOption("b.docx");
  await see(page, /^0 changes$/);
  await field(page, "Changes to").selectOption("a.pdf");
  await becomes(() => marked("del"), ["30", HEATING]);
});

test("a run whose documents are plain strings shows the names in its labels", async (t) => {
  const run = await written([RENT, HEATING], `${RENT}\n\n${HEATING}`);
  const page = await playground.open(t);
  const labels = { title: "Old", documentNames: ["Rent.docx", "Heating.pdf"] };
  await importFile(page, { "run.json": JSON.stringify({ ...JSON.parse(run.save()), playground: labels }) });
  await press(mergedText(page), "From Heating.pdf");
  await see(passages(page), "Heating.pdf");
  await press(page, "More");
  await press(page, "Put its problem in the form");
  assert.equal(await field(page, "Name of document 2").inputValue(), "Heating.pdf");
});
