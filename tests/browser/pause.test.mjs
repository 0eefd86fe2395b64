// A provider bills a request once it is sent, so no reply may be dropped or asked for twice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, connect, field, press, region, runBudget, see, setUpSorting, statusIs } from "./actions.mjs";
import { sharedPlayground, startModelServer } from "./harness.mjs";
import { assertEachAskedOnce, slowServer, startSorting } from "./paid-runs.mjs";

const playground = await sharedPlayground();

async function startRun(t, server) {
  const page = await playground.open(t);
  await startSorting(page, server);
  await server.held;
  return page;
}

test("Pause keeps the replies under way, and sends nothing more", async (t) => {
  const server = await slowServer(t);
  const page = await startRun(t, server);
  await press(page, "Pause");
  await statusIs(page, "Pausing");
  server.release();
  await statusIs(page, "Paused");
  await see(page, "· 3 replies ·");
  assert.equal(server.requests.length, 3);
  await press(page, "Resume");
  await assertEachAskedOnce(page, server);
});

test("Resume before the pause has ended, and a new budget, ask for nothing twice", async (t) => {
  const server = await slowServer(t);
  const page = await startRun(t, server);
  await press(page, "Pause");
  await press(page, "Resume");
  await statusIs(page, "Running");
  await runBudget(page).fill("6");
  await runBudget(page).press("Enter");
  await page.getByText("Still in force").waitFor({ state: "hidden" });
  server.release();
  await see(page, "The budget does not cover");
  assert.equal(server.requests.length, 6);
  await press(page, "Go on with no limit");
  await assertEachAskedOnce(page, server);
});

test("requests that hang can be given up, and another run asks before it drops them", async (t) => {
  const server = await slowServer(t);
  const page = await startRun(t, server);
  const asked = new Promise((resolve) => page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog))));
  await press(page, "Start run");
  assert.match((await asked).message(), /replies under way/);
  await choose(page, "Demo");
  await press(page, "Stop without them");
  await statusIs(page, "Paused");
  await see(page, "· 1 reply ·");
  await press(page, "Resume with Demo (simulated)");
  await statusIs(page, /Done|Incomplete/);
  assert.equal(server.requests.length, 3);
});

test("Pause does not wait for a request that only waits for another attempt", async (t) => {
  const server = await startModelServer(t, () => ({ status: 503, message: "Busy" }));
  const page = await playground.open(t);
  await setUpSorting(page, [3, 1, 2]);
  await connect(page, server);
  await press(page, "Start run");
  await see(region(page, "Run"), "Trying again");
  await press(page, "Pause");
  await statusIs(page, "Paused");
  assert.equal(await region(page, "Run").getByRole("alert").count(), 0);
});

async function startComparison(t, server) {
  const page = await playground.open(t, { hash: "#compare" });
  await field(page, "Problems").fill("5");
  for (const method of ["auto", "cot", "tot", "got"]) {
    await page.getByRole("checkbox", { name: new RegExp(` ${method}$`) }).uncheck();
  }
  await connect(page, server);
  await press(page, "Run comparison");
  await server.held;
  return page;
}

test("a comparison that resumes before its pause has ended asks for nothing twice", async (t) => {
  const server = await slowServer(t);
  const page = await startComparison(t, server);
  await press(page, "Pause");
  await press(page, "Resume");
  server.release();
  await see(page, "5 of 5 runs · 5 replies");
  assert.equal(server.requests.length, 5);
});

test("a comparison's Pause keeps the replies under way too", async (t) => {
  const server = await slowServer(t);
  const page = await startComparison(t, server);
  await press(page, "Pause");
  await press(page, "Resume");
  await press(page, "Pause");
  await see(page, /^Pausing$/);
  server.release();
  await see(page, /^Paused$/);
  await see(page, "3 of 5 runs · 3 replies");
  await press(page, "Resume");
  await see(page, "5 of 5 runs · 5 replies");
  assert.equal(server.requests.length, 5);
});
