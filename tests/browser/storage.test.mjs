// A store that is full or missing, and the files that a run comes from.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import {
  choose,
  copiedAnswer,
  downloaded,
  importFile,
  nextBudget,
  paste,
  press,
  repliesShown,
  runBudget,
  see,
  setUpSorting,
  statusIs,
  visit,
} from "./actions.mjs";
import {
  assertAccessible,
  fillStorageAfter,
  limitStorage,
  rightReply,
  sharedPlayground,
  startModelServer,
} from "./harness.mjs";
import { assertEachAskedOnce, REPLIES, setUpPaidRun, startSorting, TITLE } from "./paid-runs.mjs";

const playground = await sharedPlayground();
const tg = await load();

const exportedRun = async (page) => tg.openRun(await downloaded(page, () => press(page, "Export the run")));

test("a full store lets no model start, and a pasted run can be exported, or saved once there is room", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  const makeRoom = await limitStorage(page);
  await startSorting(page, server);
  await see(page, /This run is not saved.*storage is full/);
  await statusIs(page, "Stopped");

  await setUpSorting(page, [3, 1, 2]);
  await choose(page, "Paste");
  await press(page, "Start run");
  await see(page, "Sort 3 numbers");
  await paste(page, "[1, 2, 3]");
  await statusIs(page, "Done");
  await assertAccessible(page, "A full store");
  assert.equal((await exportedRun(page)).result().status, "done");
  assert.equal(server.requests.length, 0);

  await makeRoom();
  await press(page, "Save again");
  await see(page, "· saved");
  await page.reload();
  await statusIs(page, "Done");
});

test("a store that fills in mid-run stops the spending, and loses no reply", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  const makeRoom = await fillStorageAfter(page, 4);
  await startSorting(page, server);
  await see(page, /This run is not saved.*storage is full/);
  await statusIs(page, "Stopped");
  const paid = server.requests.length;
  assert.ok(paid < 10, `${paid} requests`);
  assert.equal(await repliesShown(page), paid);
  await press(page, "Resume");
  assert.equal((await exportedRun(page)).result().usage.replies, paid);
  assert.equal(server.requests.length, paid);

  await makeRoom();
  await press(page, "Save again");
  await see(page, "· saved");
  await press(page, "Resume");
  await statusIs(page, "Done");
  await page.reload();
  await assertEachAskedOnce(page, server);
});

for (const [how, init] of Object.entries({
  denied: () => {
    indexedDB.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  },
  missing: () => {
    Object.defineProperty(globalThis, "indexedDB", { value: undefined });
  },
})) {
  test(`where IndexedDB is ${how}, a run warns, keeps its budget and can be exported`, async (t) => {
    const server = await startModelServer(t, rightReply);
    const page = await playground.open(t, { init });
    await setUpPaidRun(page, server);
    await nextBudget(page).fill("2");
    await press(page, "Start run");
    await see(page, /This run is not saved.*does not let the page save/);
    await see(page, "The budget does not cover");
    await runBudget(page).fill("5");
    await press(page, "Resume");
    await see(page, "· 5 replies ·");
    await press(page, "Go on with no limit");
    await assertEachAskedOnce(page, server);
    assert.equal((await exportedRun(page)).result().usage.replies, REPLIES);
  });
}

test("a journal is imported, even with a torn last line", async (t) => {
  const lines = [];
  const journal = { open: async () => [], append: async (more) => void lines.push(...more) };
  await solve({ task: "sorting", input: { numbers: [3, 1, 2] } }, { model: simulatedModel(), journal });
  const page = await playground.open(t);
  await importFile(page, { "job.jsonl": `${lines.join("\n")}\n{"id":"to` });
  await statusIs(page, "Done");
  await page.reload();
  assert.equal(await copiedAnswer(page), "1, 2, 3");
});

test("a saved run that is not open is exported, and one that no longer opens gives its journal", async (t) => {
  const server = await startModelServer(t, rightReply);
  const page = await playground.open(t);
  await startSorting(page, server);
  await statusIs(page, "Done");
  await press(page, "More");
  await press(page, "Close the run");
  await visit(page, "Saved");
  const exported = () => downloaded(page, () => press(page, `Export ${TITLE}`));
  assert.equal(JSON.parse(await exported()).playground.title, TITLE);

  await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("thoughtgraph-journals").onsuccess = ({ target }) => {
          const transaction = target.result.transaction("appends", "readwrite");
          transaction.objectStore("appends").openCursor().onsuccess = ({ target: { result } }) =>
            result.update(["damaged", ...result.value]);
          transaction.oncomplete = () => resolve();
        };
      }),
  );
  await press(page, `Open ${TITLE}`);
  await see(page, "The run could not be opened");
  assert.equal(tg.openRun((await exported()).replace("damaged\n", "")).result().usage.replies, REPLIES);
});
