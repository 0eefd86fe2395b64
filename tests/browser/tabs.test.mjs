// One run in several tabs.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  choose,
  newTab,
  nextBudget,
  paste,
  press,
  runBudget,
  see,
  setUpSorting,
  statusIs,
  visit,
} from "./actions.mjs";
import { assertAccessible, sharedPlayground } from "./harness.mjs";
import { assertEachAskedOnce, REPLIES, setUpPaidRun, slowServer, TITLE } from "./paid-runs.mjs";
import { becomes } from "./waiting.mjs";

const playground = await sharedPlayground();

const withoutLocks = () => {
  delete Object.getPrototypeOf(navigator).locks;
};

/** The first tab has one reply, and waits for two more. The second follows it. */
async function twoTabs(t, { init, budget } = {}) {
  const server = await slowServer(t);
  const first = await playground.open(t, { init });
  await setUpPaidRun(first, server);
  if (budget) await nextBudget(first).fill(budget);
  await press(first, "Start run");
  await server.held;
  const second = await newTab(first);
  await press(second, `Open ${TITLE}`);
  await statusIs(second, "In another tab");
  return { server, first, second };
}

test("a second tab follows a run to its end", async (t) => {
  const { server, second } = await twoTabs(t);
  await see(second, "· 1 reply ·");
  await assertAccessible(second, "A run in another tab");
  server.release();
  await assertEachAskedOnce(second, server);
});

for (const [where, init] of [
  ["", undefined],
  [", without Web Locks", withoutLocks],
]) {
  test(`a tab that takes over gets the replies under way, and the same budget${where}`, async (t) => {
    const { server, first, second } = await twoTabs(t, { init, budget: "20" });
    await press(second, "Take over with test-model");
    await statusIs(first, "Pausing");
    await statusIs(second, "Taking over");
    server.release();
    await see(second, "The budget does not cover");
    await see(first, "· 20 replies ·");
    assert.equal(server.requests.length, 20);
    assert.ok(
      server.requests.slice(3).every(({ authorization }) => !authorization),
      "Only the first tab has a key",
    );
    await statusIs(first, "Paused");
    await runBudget(first).fill("100");
    await press(first, "Resume");
    await assertEachAskedOnce(second, server);
  });

  test(`a follower goes on when the tab that ran it closes${where}`, async (t) => {
    const { server, first, second } = await twoTabs(t, { init });
    await first.close();
    await statusIs(second, "Paused");
    server.release();
    await press(second, "Resume with test-model");
    await statusIs(second, "Done");
    assert.equal(server.requests.length, REPLIES + 2);
  });
}

test("a take-over can be called off, and need not wait for requests that hang", async (t) => {
  const { server, first, second } = await twoTabs(t);
  await press(second, "Take over with test-model");
  await statusIs(first, "Pausing");
  await press(second, "Pause");
  await statusIs(second, "In another tab");
  await press(second, "Take over");
  await press(second, "Stop without them");
  await statusIs(first, "In another tab");
  server.release();
  await statusIs(second, "Done");
  assert.equal(server.requests.length, REPLIES + 2);
});

test("a budget that a follower sets holds for the tab that runs", async (t) => {
  const { server, first, second } = await twoTabs(t);
  await runBudget(second).fill("5");
  await press(second, "Apply");
  await first.waitForFunction(() => document.querySelector(".run-budget input").value === "5");
  server.release();
  await see(first, "The budget does not cover");
  assert.equal(server.requests.length, 5);
});

test("a run that is deleted in another tab stops, and stays deleted", async (t) => {
  const { server, first, second } = await twoTabs(t);
  await visit(second, "Saved");
  second.once("dialog", (dialog) => dialog.accept());
  await press(second, `Delete ${TITLE}`);
  await see(first, "This run was deleted in another tab");
  server.release();
  assert.equal(await first.getByRole("button", { name: /Resume|Pause/ }).count(), 0);
  assert.ok(await button(first, "Export the run").isEnabled());
  await first.reload();
  await visit(first, "Saved");
  await see(first, "No runs yet");
  assert.equal(server.requests.length, 3);
});

async function twoTabsPasting(t, init) {
  const first = await playground.open(t, { init });
  await setUpSorting(first, [3, 1, 2], "tot");
  await choose(first, "Paste");
  await press(first, "Start run");
  await see(first, "· saved");
  const second = await newTab(first);
  await press(second, "Open Sort 3 numbers");
  await see(second, "3 replies wanted now");
  return [first, second];
}

test("replies pasted in two tabs go into one run", async (t) => {
  const tabs = await twoTabsPasting(t);
  for (const [count, tab] of [tabs[1], tabs[0], tabs[1]].entries()) {
    await paste(tab, "[1, 2, 3]");
    for (const each of tabs) await see(each, `· ${count + 1} repl`);
  }
  await visit(tabs[0], "Saved");
  await see(tabs[0].getByRole("listitem"), /^3 replies ·/);
  await becomes(() => button(tabs[0], "Open Sort 3 numbers").count(), 1);
});

test("of two tabs that cannot hear each other, the later writer is refused and told", async (t) => {
  const [first, second] = await twoTabsPasting(t, () => {
    delete Object.getPrototypeOf(navigator).locks;
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await paste(second, "[1, 2, 3]");
  await see(second, /· 1 reply ·.*· saved/);
  await paste(first, "[1, 2]");
  await see(first, /This run is not saved.*Another tab has gone on/);
  await second.reload();
  await see(second, /· 1 reply ·.*· saved/);
});
