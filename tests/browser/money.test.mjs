// Budgets, prices and the model's settings: the page spends only what it shows, where it shows it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  connect,
  downloaded,
  enterPrices,
  field,
  importFile,
  nextBudget,
  press,
  region,
  runBudget,
  see,
  setUpSorting,
  statusIs,
  visit,
} from "./actions.mjs";
import { rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { assertEachAskedOnce, REPLIES, setUpPaidRun, slowServer, startSorting, TITLE } from "./paid-runs.mjs";
import { becomes, until } from "./waiting.mjs";

const playground = await sharedPlayground();

const counted = async (prompt) => ({
  text: await rightReply(prompt),
  usage: { prompt_tokens: 500, completion_tokens: 100 },
});

async function readyToStart(t) {
  const server = await startModelServer(t, counted);
  const page = await playground.open(t);
  await setUpPaidRun(page, server);
  return { server, page };
}

const disabled = (page, name) => button(page, name).and(page.locator(":disabled")).waitFor();

test("a budget or a price that cannot be read blocks Start and Resume, and a reload does not lift it", async (t) => {
  const { server, page } = await readyToStart(t);
  await nextBudget(page).fill("a few");
  await disabled(page, "Start run");
  await page.reload();
  assert.equal(await nextBudget(page).inputValue(), "0");

  await nextBudget(page).fill("$0.02");
  await disabled(page, "Start run");
  await enterPrices(page, "0,002", "8");
  await see(page, "The input price cannot be read");
  await disabled(page, "Start run");
  await enterPrices(page, "$2,5", "8");
  await press(page, "Start run");
  await see(page, "The budget does not cover");
  const spent = (server.requests.length * (500 * 2.5 + 100 * 8)) / 1e6;
  assert.ok(spent > 0.005 && spent <= 0.02, `$${spent}`);

  await runBudget(page).fill("0,020");
  await disabled(page, "Resume");
});

test("a budget stays with its run, and the form keeps its own", async (t) => {
  const { server, page } = await readyToStart(t);
  await nextBudget(page).fill("3");
  await page.reload();
  await press(page, "Start run");
  await see(page, "The budget does not cover");
  assert.equal(server.requests.length, 3);
  await nextBudget(page).fill("7");
  await press(page, "More");
  const exported = await downloaded(page, () => press(page, "Export the run"));
  await page.reload();
  assert.equal(await runBudget(page).inputValue(), "3");

  const withBudget = (budget) => JSON.stringify({ ...JSON.parse(exported), playground: { budget } });
  for (const [file, shown] of [
    [exported, "3"],
    [withBudget({}), ""],
    [withBudget(undefined), "7"],
    [withBudget({ replies: "many" }), "0"],
  ]) {
    await importFile(page, { "run.json": file });
    await becomes(async () => [await runBudget(page).inputValue(), await nextBudget(page).inputValue()], [shown, "7"]);
  }
});

test("new prices pause the run, and a cost that is partly unknown says so", async (t) => {
  const server = await slowServer(t);
  const page = await playground.open(t);
  await startSorting(page, server);
  await server.held;
  await enterPrices(page, "2", "8");
  await see(page, "The model's settings have changed");
  await statusIs(page, "Pausing");
  server.release();
  await statusIs(page, "Paused");
  await press(page, "Resume");
  await assertEachAskedOnce(page, server);
  await see(page, /at least \$.*cost unknown for 3 replies/);
});

test("after a change of URL, nothing more goes to the old server, and the key box says why it is empty", async (t) => {
  const [old, other] = [await slowServer(t), await startModelServer(t, rightReply)];
  const page = await playground.open(t);
  await startSorting(page, old);
  await old.held;
  await field(page, "URL").fill(other.baseURL);
  await statusIs(page, "Pausing");
  await see(page, `The key that you entered is for ${old.baseURL}`);
  await press(page, "Use it for this URL");
  await press(page, "Resume with test-model");
  await statusIs(page, "Running");
  old.release();
  await statusIs(page, "Done");
  assert.deepEqual([old.requests.length, other.requests.length], [3, REPLIES - 3]);
  assert.equal(other.requests[0].authorization, "Bearer test-key");
});

test("Resume goes on beside a request that hangs, which shows its time and can be asked again", async (t) => {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const server = await startModelServer(t, async (prompt) => {
    if (server.requests.length === 2) await new Promise(() => {});
    if (server.requests.length === 3) await gate;
    return rightReply(prompt);
  });
  const page = await playground.open(t);
  await startSorting(page, server);
  await see(page, "· 1 reply ·");
  await until(() => server.requests.length === 3);
  await press(page, "Pause");
  await statusIs(page, "Pausing");
  release();
  await press(page, "Resume");
  // All but the request that hangs, and the merges that need it.
  await see(page, "· 10 replies ·");

  await page.clock.setFixedTime(Date.now() + 3_600_000);
  await see(page, /A request has been under way for 6\d min/);
  await press(page, "Ask again");
  await statusIs(page, "Done");
  assert.equal(server.requests.length, REPLIES + 1);
});

test("a long wait for another attempt shows its time", async (t) => {
  const server = await startModelServer(t, () => ({
    status: 429,
    message: "Slow down",
    headers: { "retry-after": "55" },
  }));
  const page = await playground.open(t);
  await startSorting(page, server);
  await see(page, /Trying again in (\d+ min )?\d+ s\..*Slow down/);
});

test("a double click starts one run", async (t) => {
  const { server, page } = await readyToStart(t);
  await button(page, "Start run").dblclick();
  await assertEachAskedOnce(page, server);
  // The second click of a slow double click may find the first run started.
  await button(page, "Start run").dispatchEvent("click", { detail: 2 });
  assert.equal(await button(page, "Starting…").count(), 0);
  await visit(page, "Saved");
  await see(page, `${REPLIES} replies`);
  await becomes(() => button(page, `Open ${TITLE}`).count(), 1);
});

test("a warning about one run is gone from the next", async (t) => {
  const server = await startModelServer(t, (prompt) =>
    prompt.includes("777") ? { text: "", finish: "length" } : rightReply(prompt),
  );
  const page = await playground.open(t);
  await setUpSorting(page, [777, 1], "io");
  await connect(page, server);
  await press(page, "Start run");
  await statusIs(page, "Incomplete");
  await button(page, "Dismiss").waitFor();
  await setUpSorting(page, [3, 1, 2]);
  await press(page, "Start run");
  await statusIs(page, "Done");
  assert.equal(await region(page, "Run").getByRole("alert").count(), 0);
});
