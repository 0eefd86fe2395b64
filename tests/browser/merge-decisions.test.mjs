// Settling conflicts and restoring passages, and what becomes of those decisions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "thoughtgraph";
import { readDocument } from "thoughtgraph/files";
import {
  button,
  copiedAnswer,
  downloaded,
  downloadedBytes,
  field,
  hasFocus,
  importFile,
  newTab,
  press,
  region,
  see,
} from "./actions.mjs";
import { assertAccessible, inOpenWorkers, sharedPlayground } from "./harness.mjs";
import { DRAFTS, HEATING, mergedText, notice, openMerge, RENT, verbatim, written } from "./merges.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();
const open = async (t, run, options) => openMerge(playground, t, await run, options);

const conflicts = (page) => region(page, "Conflicts");
const lacks = (page, text) => until(async () => !(await mergedText(page).textContent()).includes(text));

async function assertSettled(page, days) {
  await lacks(page, "[Conflict");
  await see(mergedText(page), notice(days));
  await lacks(page, `${90 - days} days`);
}

async function exported(page) {
  await press(page, "More");
  return downloaded(page, () => press(page, "Export the run"));
}

test("one click settles a conflict, for the page and for every download, and one undoes it", async (t) => {
  const run = await verbatim(DRAFTS);
  const page = await open(t, run);
  await becomes(() => conflicts(page).locator("mark").allTextContents(), ["60", "30"]);
  await press(conflicts(page), "Keep a.pdf, page 2");
  await assertSettled(page, 60);
  await button(conflicts(page), "Keep b.docx").press("Enter");
  await assertSettled(page, 30);
  await hasFocus(button(conflicts(page), "Undo: keep b.docx"));
  await see(page, "1 decision applied");
  await assertAccessible(page, "a settled conflict");

  const decisions = [{ conflict: 0, keep: 1 }];
  const { answer, evidence } = (await load()).reviewMerge(DRAFTS, run.result(), decisions);
  const saved = (format) => downloadedBytes(page, () => press(page, `Download ${format}`));
  assert.equal(await copiedAnswer(page), answer);
  assert.equal((await saved("Markdown")).toString(), `${answer}\n`);
  const json = JSON.parse(await saved("JSON"));
  assert.deepEqual([json.answer, json.evidence, json.decisions], [answer, evidence, decisions]);
  const word = await readDocument(await saved("Word"));
  assert.ok(word.includes(notice(30)) && !word.includes("Conflict"), word);

  await press(conflicts(page), "Undo: keep b.docx");
  await see(mergedText(page), "[Conflict");
  assert.equal(await copiedAnswer(page), run.result().answer);
});

test("a dropped passage and a lost one are restored", async (t) => {
  const page = await open(t, verbatim(DRAFTS, { prefer: "last" }));
  await assertSettled(page, 30);
  await see(region(page, "Dropped"), "a.pdf, page 2: it gave way in a conflict");
  await press(region(page, "Dropped"), "Restore");
  await see(mergedText(page), "60 days");
  await press(page, "Undo the last decision");
  await assertSettled(page, 30);

  const other = await open(t, written([RENT, HEATING], RENT));
  await button(region(other, "Lost"), "Restore").first().click();
  await see(mergedText(other), HEATING);
  await see(region(other, "Lost"), "Restored");
  await see(other, "It has been reviewed since");
  await assertAccessible(other, "a restored passage");
  await press(region(other, "Lost"), "Undo");
  await lacks(other, "48 hours");
});

test("decisions outlast a reload, reach other tabs, and travel with an export", async (t) => {
  const page = await open(t, verbatim(DRAFTS));
  await press(conflicts(page), "Keep b.docx");
  await assertSettled(page, 30);
  await page.reload();
  await assertSettled(page, 30);

  const tab = await newTab(page);
  await press(tab, "Open run.json");
  await assertSettled(tab, 30);
  await press(conflicts(tab), "Keep a.pdf, page 2");
  await assertSettled(page, 60);

  const file = await exported(page);
  // Exported runs hold this wording, so it must stay.
  const [a, b] = DRAFTS.map(({ text }) => text.indexOf("2. Either")).map((at) => `${at}-${at + notice(60).length}`);
  assert.deepEqual(JSON.parse(file).playground.decisions, [{ subject: `conflict ["0:${a}","1:${b}"]`, keep: 0 }]);
  const elsewhere = await playground.open(t);
  await importFile(elsewhere, { "run.json": file });
  await assertSettled(elsewhere, 60);

  await importFile(elsewhere, { "bad.json": file.replace('"keep":0', '"keep":"a"') });
  await see(elsewhere, "The decisions of its review are damaged");
  await importFile(elsewhere, { "odd.json": file.replace('"keep":0', '"keep":7') });
  await see(elsewhere, "The saved decisions could not be applied");
  await see(mergedText(elsewhere), "[Conflict");
  await press(elsewhere, "Discard");
  await press(conflicts(elsewhere), "Keep b.docx");
  await assertSettled(elsewhere, 30);
});

test("after a reply is edited, a decision stays with its passage or is not applied", async (t) => {
  const [deposit, keys] = ["The deposit is $1,800.", "A spare key costs $25."];
  const page = await open(
    t,
    written([`${RENT}\n\n${deposit}`, `${HEATING}\n\n${keys}`], `${RENT}\n\n${deposit}\n\n${keys}`),
  );
  async function editTo(...paragraphs) {
    await page.locator('[data-id="merge"]').click();
    await press(page, "Edit reply");
    await field(page, "Edited reply").fill(`<Merged>${paragraphs.join("\n\n")}</Merged>`);
    await press(page, "Use this reply");
  }
  await button(region(page, "Lost"), "Restore").first().click();
  await see(mergedText(page), "48 hours");

  // The deposit is now the first that is lost.
  await editTo(RENT, keys);
  await see(region(page, "Lost"), "$1,800");
  await see(mergedText(page), "48 hours");
  await lacks(page, "$1,800");

  await editTo(RENT, HEATING, keys);
  await see(page, "Not applied: 1 decision");
  assert.equal(await copiedAnswer(page), [RENT, HEATING, keys].join("\n\n"));
});

test("a decision that cannot be stored says so, and can be exported", async (t) => {
  const page = await open(t, verbatim(DRAFTS));
  await inOpenWorkers(page, () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await press(conflicts(page), "Keep b.docx");
  await assertSettled(page, 30);
  await see(page, /This run is not saved.*storage is full/);
  const file = await downloaded(page, () => press(page, "Export the run"));
  assert.equal(JSON.parse(file).playground.decisions.length, 1);
});
