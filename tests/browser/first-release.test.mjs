// What release 0.1 stored in the browser. The fixture is a copy of its database, with what its page showed of each run.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { load } from "thoughtgraph";
import {
  button,
  connect,
  copiedAnswer,
  downloaded,
  newTab,
  press,
  runBudget,
  see,
  statusIs,
  visit,
} from "./actions.mjs";
import { fillStorageAfter, inWorkers, rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const fixture = (name) => readFile(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const stored = JSON.parse(await fixture("browser-runs-1.json"));
const UNFINISHED = stored.shown.find(({ answer }) => !answer);
const unfinishedRecord = stored.records.find(({ title }) => title === UNFINISHED.title);

/** Saves as that release does, from a tab that never closes its connection. */
function saveAsRelease(page, { records, texts }) {
  return page.evaluate(
    ([records, texts]) =>
      new Promise((resolve, reject) => {
        const request = indexedDB.open("thoughtgraph", 1);
        request.onerror = () => reject(request.error);
        request.onupgradeneeded = () => {
          request.result.createObjectStore("records", { keyPath: "id" });
          request.result.createObjectStore("texts");
        };
        request.onsuccess = () => {
          const transaction = request.result.transaction(["records", "texts"], "readwrite");
          for (const record of records) {
            transaction.objectStore("records").put(record);
            transaction.objectStore("texts").put(texts[record.id], record.id);
          }
          transaction.oncomplete = () => resolve();
        };
      }),
    [records, texts],
  );
}

function oldTextCount(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("thoughtgraph", 1).onsuccess = ({ target }) => {
          target.result.transaction("texts").objectStore("texts").count().onsuccess = (event) =>
            resolve(event.target.result);
        };
      }),
  );
}

async function openWithOldRuns(t) {
  const page = await playground.open(t);
  await saveAsRelease(page, stored);
  return page;
}

async function assertShows(page, { status, summary, answer }) {
  // It starts with the method's title, which is not stored and may be reworded.
  await see(page, summary.slice(summary.indexOf(" · ")));
  await statusIs(page, status);
  if (answer) assert.equal(await copiedAnswer(page), answer);
}

async function assertListed(page, titles) {
  await visit(page, "Saved");
  await becomes(async () => (await page.locator(".saved li strong").allTextContents()).sort(), titles);
}

const TITLES = stored.shown.map(({ title }) => title).sort();

test("each run opens as it was, is listed once, and the unfinished one goes on", async (t) => {
  const page = await openWithOldRuns(t);
  for (const shown of stored.shown) {
    await assertListed(page, TITLES);
    await press(page, `Open ${shown.title}`);
    await assertShows(page, shown);
    await page.reload();
    await assertShows(page, shown);
    const { id, version, revision, updatedAt, status, replies, ...labels } = stored.records.find(
      ({ title }) => title === shown.title,
    );
    await press(page, "More");
    const exported = await downloaded(page, () => press(page, "Export the run"));
    assert.deepEqual(JSON.parse(exported).playground, labels);
    const tg = await load();
    assert.equal(tg.openRun(exported).save(), tg.openRun(stored.texts[id]).save());
  }
  await becomes(() => oldTextCount(page), 0);

  const server = await startModelServer(t, rightReply);
  await connect(page, server);
  await runBudget(page).fill("6");
  await press(page, "Resume with test-model");
  await see(page, "The budget does not cover");
  assert.equal(server.requests.length, 2);
});

test("a run of the first saved format opens", async (t) => {
  const page = await playground.open(t);
  const texts = { [unfinishedRecord.id]: await fixture("format-1-waiting.json") };
  await saveAsRelease(page, { records: [unfinishedRecord], texts });
  await visit(page, "Saved");
  await press(page, `Open ${UNFINISHED.title}`);
  await see(page, "· saved");
  await page.reload();
  await press(page, "More");
  const tg = await load();
  const exported = await downloaded(page, () => press(page, "Export the run"));
  assert.deepEqual(tg.openRun(exported).requests(), tg.openRun(texts[unfinishedRecord.id]).requests());
});

test("the run that a tab had open is open after its reload, even if another tab has moved it", async (t) => {
  const page = await openWithOldRuns(t);
  for (let reloads = 0; reloads < 2; reloads++) {
    await page.evaluate((id) => sessionStorage.setItem("thoughtgraph.open-run", id), stored.openRun);
    await page.reload();
    await assertShows(page, UNFINISHED);
  }
});

for (const [moment, method] of [
  ["while its journal is written", "put"],
  ["before its old text has gone", "delete"],
]) {
  test(`a tab that closes in the move of a run, ${moment}, loses nothing`, async (t) => {
    const page = await openWithOldRuns(t);
    const tab = await newTab(page);
    const mend = await inWorkers(
      page.context(),
      `() => { IDBObjectStore.prototype.${method} = () => { console.log("stuck"); for (;;); }; }`,
    );
    const stuck = tab.waitForEvent("console", (message) => message.text() === "stuck");
    await press(tab, `Open ${UNFINISHED.title}`);
    await stuck;
    await tab.close();
    await mend();

    await assertListed(page, TITLES);
    await press(page, `Open ${UNFINISHED.title}`);
    await assertShows(page, UNFINISHED);
    await visit(page, "Saved");
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, `Delete ${UNFINISHED.title}`);
    await button(page, `Open ${UNFINISHED.title}`).waitFor({ state: "detached" });
    await becomes(() => oldTextCount(page), 2);
  });
}

test("with no room to move it, a run opens and stays where it was", async (t) => {
  const page = await openWithOldRuns(t);
  const makeRoom = await fillStorageAfter(page, 0);
  await visit(page, "Saved");
  await press(page, `Open ${UNFINISHED.title}`);
  await see(page, /Nothing more of this run can be saved.*storage is full/);
  await see(page, "· 4 replies ·");
  assert.equal(await oldTextCount(page), 3);
  await makeRoom();
  await press(page, "Save again");
  await assertShows(page, UNFINISHED);
  await assertListed(page, TITLES);
});

test("what an old tab saves after the move is kept too", async (t) => {
  const oldTab = await openWithOldRuns(t);
  const page = await newTab(oldTab);
  await press(page, `Open ${UNFINISHED.title}`);
  await assertShows(page, UNFINISHED);

  const run = (await load()).openRun(stored.texts[unfinishedRecord.id]);
  const [{ id, prompt }] = run.pending();
  run.answer(id, await rightReply(prompt));
  const { revision, updatedAt } = unfinishedRecord;
  const later = { ...unfinishedRecord, revision: revision + 1, updatedAt: updatedAt + 1, replies: 5 };
  await saveAsRelease(oldTab, { records: [later], texts: { [later.id]: run.save() } });
  await assertListed(page, [...TITLES, UNFINISHED.title].sort());
  await page.getByRole("listitem").filter({ hasText: "5 replies" }).getByText("Open").click();
  await see(page, /· 5 replies ·.*· saved/);
});
