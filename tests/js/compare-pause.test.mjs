import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { compare, generateProblems } from "thoughtgraph/compare";
import { memoryJournal, recording, repliesOf, sloppy } from "./compare-helpers.mjs";

const plan = { problems: generateProblems("sorting", { count: 3, size: 32 }), methods: ["got", "io"] };
const whole = await compare({ ...plan, model: sloppy });

async function until(holds) {
  const signal = AbortSignal.timeout(60_000);
  while (!holds()) await turn(undefined, { signal });
}

/** Starts a comparison whose first `count` requests hang until `release`, and pauses it when they have been sent. */
async function pausedInHang(count, options) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const { asked, model } = recording(async (request) => {
    if (asked.length <= count) await released;
    return sloppy(request);
  });
  const pause = new AbortController();
  const paused = compare({ ...plan, model, concurrency: count, pause: pause.signal, ...options });
  await until(() => asked.length === count);
  pause.abort();
  return { asked, model, paused, release };
}

test("a pause waits for the replies under way, and sends none of the requests that wait their turn", async () => {
  const { asked, model, paused, release } = await pausedInHang(3);
  release();
  const comparison = await paused;
  assert.deepEqual([comparison.status, repliesOf(comparison), asked.length], ["waiting", 3, 3]);
  assert.ok(comparison.rows.every(({ status }) => status !== "failed"));
  assert.deepEqual((await compare({ ...plan, model, saved: comparison.saved })).rows, whole.rows);
  assert.equal(asked.length, repliesOf(whole));
});

test("a pause gives up a request that only waits for another attempt", async () => {
  const pause = new AbortController();
  const model = ({ onRetry }) => {
    onRetry({ reason: "429", waitMs: 3_600_000, rateLimited: true });
    pause.abort();
    return new Promise(() => {});
  };
  assert.equal((await compare({ ...plan, model, pause: pause.signal })).status, "waiting");
});

test("while a paused call waits in a hang, the next on its journal goes on at once and asks nothing twice", async () => {
  const journal = memoryJournal();
  const { asked, model, paused, release } = await pausedInHang(2, { journal });
  let ended = 0;
  const onProgress = (progress) => {
    ended = progress.ended;
  };
  const resumed = compare({ ...plan, model, journal, onProgress });
  await until(() => ended >= 4);
  await assert.rejects(compare({ ...plan, model, journal }), { code: "journal_in_use" });
  release();
  assert.deepEqual((await resumed).rows, whole.rows);
  await paused;
  assert.deepEqual([asked.length, journal.isOpen], [repliesOf(whole), false]);
  assert.deepEqual((await compare({ ...plan, model, journal })).rows, whole.rows);
  assert.equal(asked.length, repliesOf(whole));
});

test("what a paused call has under way counts against the next call's budget and concurrency", async () => {
  for (const [next, most] of [[{ budget: { replies: 6 } }, 6], [{ budget: { replies: 2 } }, 4], [{ concurrency: 4 }]]) {
    const options = { methods: ["io", "cot", "got"], journal: memoryJournal() };
    const { asked, model, paused, release } = await pausedInHang(4, options);
    const resumed = compare({ ...plan, ...options, model, ...next });
    for (let i = 0; i < 50; i++) await new Promise((resolve) => setTimeout(resolve));
    assert.equal(asked.length, 4);
    release();
    await Promise.all([paused, resumed]);
    assert.equal(asked.length, most ?? new Set(asked.map(({ id }) => id)).size);
  }
});
