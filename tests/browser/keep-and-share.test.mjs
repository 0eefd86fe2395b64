import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import {
  button,
  connect,
  copiedAnswer,
  downloaded,
  field,
  importFile,
  numbersIn,
  press,
  region,
  see,
  setUpSorting,
  statusIs,
  visit,
} from "./actions.mjs";
import { sharedPlayground, startModelServer } from "./harness.mjs";
import { until } from "./waiting.mjs";

const playground = await sharedPlayground();

const NUMBERS = Array.from({ length: 32 }, (_, index) => (index * 37) % 101);
const fixture = (name) => readFile(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const linkTo = (data) => `#share=1.${deflateRawSync(JSON.stringify(data)).toString("base64url")}`;

test("a reload in mid-run keeps every reply, and leaves the run paused", async (t) => {
  let stalling = true;
  const server = await startModelServer(t, async (prompt) => {
    if (stalling && server.requests.length > 4) await new Promise(() => {});
    return (await simulatedModel()({ id: "", prompt })).text;
  });
  const page = await playground.open(t);
  await setUpSorting(page, NUMBERS, "got");
  await connect(page, server);
  await press(page, "Start run");
  await see(page, /· 4 replies ·.*· saved/);
  await statusIs(page, "Running");
  await until(() => server.requests.length === 4 + 2);
  await page.reload();
  await statusIs(page, "Paused");
  await see(page, /· 4 replies ·/);

  stalling = false;
  const before = server.requests.length;
  await press(page, "Resume with test-model");
  await statusIs(page, "Done");
  const { replies } = (await load()).estimate({
    task: "sorting",
    method: "got",
    input: { numbers: NUMBERS },
    options: { samples: 3 },
  });
  assert.equal(server.requests.length - before, replies - 4);
});

test("a run is exported, deleted and imported, and stays marked as simulated", async (t) => {
  const page = await playground.open(t);
  await setUpSorting(page, [3, 1, 2]);
  await press(page, "Start run");
  await statusIs(page, "Done");
  await press(page, "More");
  const graph = await downloaded(page, () => press(page, "Export in the paper's format"));
  await visit(page, "Saved");
  const exported = await downloaded(page, () => press(page, "Export Sort 3 numbers"));
  assert.deepEqual((await load()).openRun(exported).result().answer, [1, 2, 3]);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete Sort 3 numbers");
  await see(page, "No runs yet");

  await importFile(page, { "cut.json": exported.slice(0, 200) });
  await see(page, "cut.json could not be opened");
  await importFile(page, { "run.json": exported });
  await see(region(page, "Run"), /^Simulated$/);
  assert.deepEqual(numbersIn(await copiedAnswer(page)), [1, 2, 3]);

  await importFile(page, { "graph.json": graph });
  await see(region(page, "Reference graph"), /[1-9]\d* thoughts?/);
  await visit(page, "Saved");
  await press(page, "Open Sort 3 numbers");
  await statusIs(page, "Done");
});

test("a share link holds the problem alone, and opening it starts nothing", async (t) => {
  const server = await startModelServer(t, () => "[1]");
  const page = await playground.open(t);
  await setUpSorting(page, [3, 1, 2], "cot");
  await connect(page, server);
  await press(page, "Share");
  const link = await field(page, "Link").inputValue();
  assert.deepEqual(JSON.parse(inflateRawSync(Buffer.from(link.split("#share=1.")[1], "base64url"))), {
    problem: { task: "sorting", input: { numbers: [3, 1, 2] }, method: "cot", options: { samples: 3 } },
  });

  // A new tab of the same browser, in which the provider is already chosen.
  const other = await page.context().newPage();
  await other.goto(link);
  await see(other, "This problem came from a link");
  await see(other, "With no mistakes: 1 reply");
  assert.equal(await field(other, "Numbers").inputValue(), "3, 1, 2");
  assert.equal(await region(other, "Run").count(), 0);
  assert.deepEqual(server.requests, []);
});

test("a link of version 1 opens, and a bad link says what is wrong and changes nothing", async (t) => {
  const hash = (await fixture("share-link-1.txt")).trim();
  const page = await playground.open(t, { hash });
  await see(page, "This problem came from a link");
  const follow = (next) => page.evaluate((to) => location.assign(to), next);
  for (const [bad, message] of [
    [hash.slice(0, -30), "The link is damaged"],
    ["#share=2.abc", "from a later release"],
    [linkTo(null), "The link is damaged"],
    [linkTo({ problem: { task: "sorting", input: "0".repeat(50e6) } }), "more than 1 MB"],
  ]) {
    await follow(bad);
    await see(page, message);
  }
  assert.equal(await field(page, "Name of document 2").inputValue(), "Pets");
  assert.equal(await field(page, "Text of document 1").inputValue(), "The café opens at 8.");
  assert.equal(await field(page, "Method").inputValue(), "got2");
  assert.equal(await field(page, "Most samples a step").inputValue(), "2");

  await follow(linkTo({ problem: { task: "sorting", input: { numbers: [{}] }, method: [], options: 5, reading: {} } }));
  await see(page, "is not a number");
  assert.ok(await button(page, "Start run").isDisabled());
});
