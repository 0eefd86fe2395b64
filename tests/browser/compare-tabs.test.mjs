// A comparison across reloads, closed tabs, several tabs, releases and a full storage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, field, press, see, visit } from "./actions.mjs";
import {
  anotherTab,
  cellsOf,
  downloadedRows,
  heldServer,
  openCompare,
  pickServer,
  reach,
  seeReplies,
} from "./compare-actions.mjs";
import { assertAccessible, inOpenWorkers, sharedPlayground } from "./harness.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();
const PLAN = { methods: ["io", "got"], count: 3 };
const REPLIES = 3 * (1 + 31);

async function started(t, server, plan = PLAN) {
  const page = await openCompare(playground, t, { ...plan, server });
  await press(page, "Run comparison");
  return page;
}

const repliesShown = async (page) =>
  Number(/· (\d+) repl/.exec(await page.locator(".compare-progress").innerText())[1]);

/** Waits until the server's first `count` replies are shown, and the two requests that follow are under way. */
async function stalled(page, server, count) {
  server.allow(count);
  await seeReplies(page, count);
  await until(() => server.held.length === 2);
}

test("reloads, closed tabs and two tabs give the unbroken rows, and repeat only the requests under way", async (t) => {
  const unbroken = await started(t, await heldServer(t));
  await reach(unbroken, "Finished");

  const server = await heldServer(t, 0);
  let page = await started(t, server);
  let givenUp = 0;
  for (const count of [1, 14]) {
    await stalled(page, server, count);
    await page.reload();
    await reach(page, "Paused");
    await seeReplies(page, count);
    givenUp += server.drop();
    await press(page, "Resume");
  }

  await stalled(page, server, 30);
  const follower = await anotherTab(page);
  await reach(follower, "Running in another tab");
  await stalled(follower, server, 40);
  await assertAccessible(follower, "a comparison that another tab runs");
  await until(() => button(follower, "Run comparison").isDisabled());
  await page.close();
  await reach(follower, "Paused");
  await seeReplies(follower, 40);
  givenUp += server.drop();
  await press(follower, "Resume");
  await stalled(follower, server, 50);

  // The tab that hands over stores its replies under way first.
  page = await anotherTab(follower);
  await press(page, "Take over");
  await reach(follower, "Pausing");
  await stalled(page, server, 60);
  await reach(page, "Running");
  await reach(follower, "Running in another tab");

  await press(follower, "Take over");
  await reach(page, "Pausing");
  givenUp += server.drop();
  await press(follower, "Stop without them");
  server.allow(Infinity);
  for (const tab of [page, follower]) {
    await reach(tab, "Finished");
    assert.deepEqual(await downloadedRows(tab), await downloadedRows(unbroken));
  }
  assert.equal(server.requests.length, REPLIES + givenUp);
});

test("a reload while replies stream in never takes back one that was shown", async (t) => {
  const server = await heldServer(t);
  const page = await started(t, server, { methods: ["got"], count: 8 });
  const RELOADS = 4;
  for (let reload = 0, shown = 0; reload < RELOADS; reload++) {
    server.allow(shown + 50);
    await until(async () => (await repliesShown(page)) > shown);
    shown = await repliesShown(page);
    await page.reload();
    await reach(page, "Paused");
    assert.ok((await repliesShown(page)) >= shown);
    shown = await repliesShown(page);
    await press(page, "Resume");
  }
  server.allow(Infinity);
  await reach(page, "Finished");
  await seeReplies(page, 8 * 31);
  assert.ok(server.requests.length <= 8 * 31 + 2 * RELOADS, `${server.requests.length} requests`);
});

/** As if the tab were frozen: it hears nothing from the others. */
async function deafen(page) {
  await inOpenWorkers(page, () =>
    Object.defineProperty(MessageEvent.prototype, "data", {
      get: ((read) =>
        function () {
          return this.target instanceof BroadcastChannel ? { notice: {} } : read.call(this);
        })(Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get),
    }),
  );
}

for (const stalePress of ["Resume", "Run comparison"]) {
  test(`"${stalePress}" in a stale tab neither pays again nor overwrites the results`, async (t) => {
    const server = await heldServer(t);
    const page = await openCompare(playground, t, { ...PLAN, server });
    await field(page, "Budget").fill("5");
    await press(page, "Run comparison");
    await see(page, "The budget does not cover");
    const stale = await anotherTab(page);
    await seeReplies(stale, 5);
    await see(stale, "if the model makes no mistakes");
    await deafen(stale);

    await field(page, "Budget").fill("1,000");
    await press(page, "Resume");
    await reach(page, "Finished");
    await reach(stale, "Paused");
    stale.on("dialog", (dialog) => dialog.accept());
    await press(stale, stalePress);
    if (stalePress !== "Resume") await see(stale, "they were not replaced");
    await reach(stale, "Finished");
    await page.reload();
    await seeReplies(page, REPLIES);
    assert.equal(server.requests.length, REPLIES);
  });
}

test("two tabs share one budget, and see a new comparison", async (t) => {
  const server = await heldServer(t, 5);
  const page = await started(t, server);
  const other = await anotherTab(page);
  await reach(other, "Running in another tab");
  await field(other, "Budget").fill("20");
  await field(other, "Budget").press("Enter");
  await until(async () => (await field(page, "Budget").inputValue()) === "20");
  server.allow(Infinity);
  await see(page, "The budget does not cover");
  await press(other, "Resume");
  await see(other, "The budget does not cover");
  assert.equal(server.requests.length, 20);

  await field(other, "Problems").fill("1");
  other.on("dialog", (dialog) => dialog.accept());
  await press(other, "Run comparison");
  await see(page, "1 of 2 runs · 20 replies");
});

const RELEASED = JSON.parse(readFileSync(new URL("../fixtures/browser-comparison-1.json", import.meta.url), "utf8"));

/** Stores a record as the first release did, or with none gives the one that is there. */
const oldRecord = (page, record) =>
  page.evaluate(
    (record) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("thoughtgraph-compare", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("comparisons");
        opening.onsuccess = () => {
          const store = opening.result.transaction("comparisons", "readwrite").objectStore("comparisons");
          const request = record ? store.put(record, "last") : store.get("last");
          store.transaction.oncomplete = () => resolve(request.result);
        };
      }),
    record,
  );

test("the first release's comparison opens whole, moves into a journal and goes on", async (t) => {
  const server = await heldServer(t);
  const page = await playground.open(t);
  await oldRecord(page, RELEASED);
  await visit(page, "Compare");
  const standing = "3 of 4 runs · 40 replies · 4,800 tokens · $0.008";
  await see(page, standing);
  await becomes(() => cellsOf(page, "got"), ["1 of 1", "0", "0", "0.0", "0.0", "3,720", "$0.0062"]);
  await becomes(() => oldRecord(page), undefined);
  await page.reload();
  await see(page, standing);

  await pickServer(page, server);
  await press(page, "Resume");
  await reach(page, "Finished");
  assert.equal(server.requests.length, 64 - 40);

  // A tab that still runs that release saves its older state again.
  await oldRecord(page, RELEASED);
  await page.reload();
  await see(page, "4 of 4 runs · 64 replies");
});

/** Makes the storage refuse every append, or with `false` take them again. */
async function fillStorage(page, isFull = true) {
  await inOpenWorkers(
    page,
    (isFull) => {
      globalThis.add ??= IDBObjectStore.prototype.add;
      const refuse = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
      IDBObjectStore.prototype.add = isFull ? refuse : globalThis.add;
    },
    isFull,
  );
}

test("a full storage stops the requests and says so, and the replies are stored once there is room", async (t) => {
  const server = await heldServer(t, 0);
  const page = await started(t, server);
  await stalled(page, server, 10);
  await fillStorage(page);
  server.allow(12);
  await see(page, "This browser's storage is full");
  server.allow(Infinity);
  await reach(page, "Stopped");
  await seeReplies(page, server.requests.length);
  await assertAccessible(page, "a comparison with a full storage");

  await fillStorage(page, false);
  await press(page, "Resume");
  await reach(page, "Finished");
  assert.equal(await page.getByText("storage is full").count(), 0);
  await page.reload();
  await seeReplies(page, REPLIES);
  assert.equal(server.requests.length, REPLIES);
});

/** Makes a method throw in the workers that the page starts from now on. */
const refuseInWorkers = (page, method, errorName) =>
  page.route("**/assets/main-*.js", async (route) => {
    const response = await route.fetch();
    const refusal = `${method} = () => { throw new DOMException("Refused", "${errorName}"); };`;
    await route.fulfill({ response, body: refusal + (await response.text()) });
  });

test("the first release's comparison opens whole where there is no room to move it, and stays", async (t) => {
  const page = await playground.open(t);
  await oldRecord(page, RELEASED);
  await refuseInWorkers(page, "IDBObjectStore.prototype.add", "QuotaExceededError");
  await visit(page, "Compare");
  await see(page, "3 of 4 runs · 40 replies");
  assert.deepEqual(await oldRecord(page), RELEASED);
});

test("a browser with no storage runs a comparison, and says that it is not saved", async (t) => {
  const page = await playground.open(t);
  await refuseInWorkers(page, "IDBFactory.prototype.open", "SecurityError");
  await visit(page, "Compare");
  await field(page, "Problems").fill("1");
  await field(page, "Budget").fill("3");
  await press(page, "Run comparison");
  await see(page, "The budget does not cover");
  await see(page, "gives the page no storage");
  await field(page, "Budget").fill("5");
  await press(page, "Resume");
  await seeReplies(page, 5);
});
