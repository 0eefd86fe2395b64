// Reloads, closed tabs and take-overs, at seeded moments of one run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "thoughtgraph";
import { seededRandom } from "../bench/lib/inputs.mjs";
import {
  connect,
  copiedAnswer,
  field,
  newTab,
  numbersIn,
  press,
  repliesShown,
  setUpSorting,
  statusIs,
} from "./actions.mjs";
import { rightReply, sharedPlayground, startModelServer } from "./harness.mjs";
import { digits } from "./staged-runs.mjs";

const playground = await sharedPlayground();

const SEEDS = (process.env.SEEDS ?? "1,2").split(",").map(Number);
const INTERRUPTIONS = 12;
/** The page's default for a custom URL. */
const CONCURRENCY = 2;
const numbers = digits(128);

const asked = [];
const unbroken = await solve(
  { task: "sorting", method: "got", input: { numbers } },
  { model: ({ prompt }) => asked.push(prompt) && rightReply(prompt) },
);

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** It answers only as many requests as it is allowed, so that the run cannot end before the test is ready. */
async function meteredServer(t, random) {
  let allowed = 0;
  let answered = 0;
  const server = await startModelServer(t, async (prompt, response) => {
    await pause(random() * 30);
    while (answered >= allowed && !response.destroyed) await pause(5);
    if (!response.destroyed) answered++;
    return rightReply(prompt);
  });
  return {
    ...server,
    /** Settles as the last of them is sent, with some still on their way into the store. */
    async answer(count) {
      allowed = answered + count;
      while (answered < allowed && count < Infinity) await pause(1);
    },
  };
}

for (const seed of SEEDS) {
  test(`a run survives ${INTERRUPTIONS} interruptions (seed ${seed})`, { timeout: 600_000 }, async (t) => {
    const random = seededRandom(seed);
    const server = await meteredServer(t, seededRandom(seed + 1000));
    let page = await playground.open(t);
    const url = page.url();
    // The page asks before it leaves replies under way.
    page.context().on("dialog", (dialog) => dialog.accept().catch(() => {}));
    await setUpSorting(page, numbers, "got");
    await field(page, "Most samples a step").fill("");
    await connect(page, server);
    await press(page, "Start run");
    await statusIs(page, "Running");

    async function openInNewTab() {
      const tab = await newTab(page, url);
      await press(tab, "Open Sort 128 numbers");
      await field(tab, "Status").waitFor();
      return tab;
    }

    /** Those that were sent, and whose replies the run does not have. */
    let givenUp = 0;
    async function resumeAfterLoss(shown) {
      await statusIs(page, "Paused");
      const kept = await repliesShown(page);
      assert.ok(kept >= shown, `${shown} replies were counted on screen, and ${kept} are left`);
      const lost = server.requests.length - kept - givenUp;
      assert.ok(lost >= 0 && lost <= CONCURRENCY, `${lost} requests were lost at once`);
      givenUp += lost;
      await page.getByRole("button", { name: /^Resume/ }).click();
    }

    const moment = async () => {
      await server.answer(1 + Math.floor(random() * 6));
      await pause(random() ** 3 * 400);
      return repliesShown(page);
    };
    const interruptions = [
      async function reload() {
        const shown = await moment();
        await page.reload();
        await resumeAfterLoss(shown);
      },
      async function closeAndOpen() {
        const shown = await moment();
        await page.close();
        page = await openInNewTab();
        await resumeAfterLoss(shown);
      },
      async function closeBesideFollower() {
        const follower = await openInNewTab();
        await statusIs(follower, "In another tab");
        const shown = await moment();
        await page.close();
        page = follower;
        await resumeAfterLoss(shown);
      },
      async function takeOver() {
        const follower = await openInNewTab();
        await moment();
        await press(follower, "Take over with test-model");
        await statusIs(page, /Pausing|Paused|In another tab/);
        await server.answer(CONCURRENCY);
        await statusIs(follower, "Running");
        await page.close();
        page = follower;
      },
    ];
    const order = Array.from({ length: INTERRUPTIONS }, (_, index) => [
      random(),
      interruptions[index % interruptions.length],
    ]);
    for (const [, interrupt] of order.sort(([a], [b]) => a - b)) await interrupt();

    await server.answer(Infinity);
    await statusIs(page, "Done");
    assert.deepEqual(numbersIn(await copiedAnswer(page)), unbroken.answer);
    assert.equal(await repliesShown(page), asked.length);
    assert.equal(server.requests.length, asked.length + givenUp);
    assert.deepEqual(new Set(server.requests.map(({ prompt }) => prompt)), new Set(asked));
  });
}
