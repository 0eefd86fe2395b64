import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { load, solve } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { countingModel, listJournal } from "./journals.mjs";
import { hasCode, modelWith, problemOf } from "./problems.mjs";

const tg = await load();
const problem = problemOf("sorting", 8, "tot");

/** A model whose replies wait for `release`. `signals` has one for each request. */
function held() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const signals = [];
  return { release, signals, model: modelWith(({ signal }) => signals.push(signal) && released) };
}

async function until(condition) {
  while (!condition()) await tick();
}

test("a pause sends nothing more, and keeps the replies under way", async () => {
  const { model, signals, release } = held();
  const pause = new AbortController();
  const solving = solve(problem, { model, pause: pause.signal, concurrency: 3 });
  await until(() => signals.length === 3);
  pause.abort();
  await tick();
  release();
  const { status, notes, usage, saved } = await solving;
  assert.deepEqual([status, notes.at(-1).code, usage.replies, signals.length], ["waiting", "paused", 3, 3]);
  assert.ok(!signals.some(({ aborted }) => aborted));
  assert.equal(tg.openRun(saved).result().usage.replies, 3);
});

test("a pause gives up a request that only waits for another attempt", async () => {
  for (const isBefore of [true, false]) {
    const pause = new AbortController();
    let signal;
    const limited = (request) => {
      signal = request.signal;
      if (isBefore) pause.abort();
      request.onRetry({ reason: "429", waitMs: 60_000, rateLimited: true });
      pause.abort();
      return new Promise(() => {});
    };
    const { notes } = await solve(problem, { model: limited, pause: pause.signal });
    assert.deepEqual([notes.at(-1).code, signal.aborted], ["paused", true]);
  }
});

test("an error that would be tried again does not turn a pause into a failure", async () => {
  const pause = new AbortController();
  const failing = async () => {
    pause.abort();
    throw new Error("reset");
  };
  assert.equal((await solve(problem, { model: failing, pause: pause.signal })).notes.at(-1).code, "paused");
});

test("an abort ends a pause at once", async () => {
  const { model, signals } = held();
  const [pause, stop] = [new AbortController(), new AbortController()];
  const solving = solve(problem, { model, pause: pause.signal, signal: stop.signal });
  await until(() => signals.length > 0);
  pause.abort();
  stop.abort();
  assert.deepEqual([(await solving).notes.at(-1).code, signals[0].aborted], ["aborted", true]);
});

test("another call goes on at once beside a request that hangs, and counts it against the run's budget", async () => {
  const { model, signals, release } = held();
  const { run } = await tg.openJournal(listJournal(), problem);
  const pause = new AbortController();
  const first = solve(run, { model, pause: pause.signal, concurrency: 2 });
  await until(() => signals.length === 2);
  await assert.rejects(solve(run, { model }), hasCode("invalid_argument", /already being solved/));
  const hanging = run.pending().slice(0, 2);
  pause.abort();
  const next = countingModel();
  const second = solve(run, { model: next, budget: { replies: 7 } });
  await until(() => run.result().usage.replies === 5);
  release();
  assert.equal((await first).notes.at(-1).code, "paused");
  assert.deepEqual([(await second).usage.replies, next.asked.length], [7, 5]);
  assert.ok(!hanging.some(({ id }) => next.asked.includes(id)));
});

test("a request that fails after a pause is asked by the next call", async () => {
  let fail;
  const run = tg.createRun(problemOf("sorting", 8));
  const pause = new AbortController();
  const first = solve(run, { model: () => new Promise((_, reject) => (fail = reject)), pause: pause.signal });
  await until(() => fail);
  pause.abort();
  const second = solve(run, { model: countingModel() });
  await tick();
  fail(Object.assign(new Error("who are you"), { status: 401 }));
  await assert.rejects(first, hasCode("model_failed"));
  assert.equal((await second).status, "done");
});

test("a journal stays open for a call that goes on beside a paused one", async () => {
  for (const isSameObject of [true, false]) {
    const { model, signals, release } = held();
    const [run, journal, pause] = [tg.createRun(problem), listJournal(), new AbortController()];
    const first = solve(run, { model, journal, pause: pause.signal });
    await until(() => signals.length > 0);
    pause.abort();
    const second = solve(run, { model: modelWith(() => tick()), journal: isSameObject ? journal : { ...journal } });
    release();
    await Promise.all([first, second]);
    assert.equal(tg.openRun(journal.lines.join("\n")).result().status, "done");
  }
});

test("a request that an undone edit brings back is not sent while it is still under way", async () => {
  const { model, signals, release } = held();
  const run = tg.createRun(problemOf("sorting", 4));
  const [{ id }] = run.pending();
  run.answer(id, "[1]");
  const solving = solve(run, { model });
  for (const reply of ["[2]", "[1]"]) {
    await tick();
    run.replace(id, reply);
  }
  await tick();
  release();
  await solving;
  assert.equal(signals.length, 2);
});

test("a pause gives up the requests that wait their turn in an adapter", async () => {
  const { model: answer, signals, release } = held();
  const fetch = async (_url, { body, signal }) => {
    const { text } = await answer({ id: "", prompt: JSON.parse(body).messages[0].content, signal });
    return Response.json({ choices: [{ message: { content: text }, finish_reason: "stop" }] });
  };
  const model = openAICompatible({ baseURL: "http://localhost/v1", model: "a", maxConnections: 2, fetch });
  const pause = new AbortController();
  const solving = solve(problem, { model, pause: pause.signal });
  await until(() => signals.length === 2);
  pause.abort();
  release();
  assert.deepEqual([(await solving).usage.replies, signals.length], [2, 2]);
});
