import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { load, solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { countingModel, idsIn, listJournal } from "./journals.mjs";
import { finish, hasCode, modelWith, problemOf, range } from "./problems.mjs";

const tg = await load();
const model = simulatedModel();
const erring = simulatedModel({ seed: 3, errorRate: 0.4 });
const problem = problemOf("sorting", 64, "got");
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const textOf = (lines) => lines.join("\n");

async function journalOf(problem, options) {
  const journal = listJournal();
  await solve(problem, { model, journal, ...options });
  return journal.lines;
}

const problems = [
  problemOf("sorting", 200),
  problemOf("set_intersection", 32, "got", { options: { samples: 2 } }),
  problemOf("keyword_counting", 30),
  problemOf("doc_merge", 3),
  { task: "ranking", input: { items: range(20).map((i) => `Ticket ${(i * 7) % 20}`), criterion: "lowest number" } },
];
for (const problem of problems) {
  test(`${problem.task}: from any line of its journal, a run asks only for the rest and ends the same`, async () => {
    const unbroken = tg.createRun(problem);
    await finish(unbroken, erring);
    const lines = await journalOf(problem, { model: erring });
    for (const count of range(lines.length + 1)) {
      const journal = listJournal(lines.slice(0, count));
      const asked = [];
      const result = await solve(problem, { journal, model: (request) => asked.push(request.id) && erring(request) });
      assert.deepEqual(result.answer, unbroken.result().answer);
      assert.deepEqual(asked.sort(), idsIn(lines.slice(count)).sort());
      assert.equal(tg.openRun(textOf(journal.lines)).save(), unbroken.save());
    }
  });
}

test("a reply counts only once it is stored, and holds its place until then", async () => {
  const counting = countingModel();
  const journal = listJournal([], async () => {
    await tick();
    const stored = idsIn(journal.lines).length;
    assert.ok(run.result().usage.replies <= stored && counting.asked.length <= stored + 3);
  });
  const run = tg.createRun(problem);
  const onEvent = ({ type, id }) => assert.ok(type !== "reply" || idsIn(journal.lines).includes(id));
  assert.equal((await solve(run, { model: counting, journal, concurrency: 3, onEvent })).status, "done");
});

test("the input and each prompt stand once, also after the run has gone on", async () => {
  const merge = problemOf("doc_merge", 4, "got");
  const journal = listJournal();
  for (const replies of [3, 9, Infinity]) await solve(merge, { model, journal, budget: { replies } });
  const text = textOf(journal.lines);
  const run = tg.openRun(text);
  for (const { prompt } of run.requests()) assert.equal(text.split(JSON.stringify(prompt)).length, 2);
  assert.ok(text.length < 1.3 * run.save().length);
});

test("a finished journal gives the result again, with no request and no new line", async () => {
  const lines = await journalOf(problem);
  const journal = listJournal([...lines]);
  const reordered = { options: {}, reading: "tolerant", input: problem.input, method: "got", task: "sorting" };
  const result = await solve(reordered, { model: () => assert.fail("asked"), journal });
  assert.deepEqual([result.status, result.usage.replies, journal.lines], ["done", 71, lines]);
});

test("a journal of another problem is refused, closed and left as it was", async () => {
  const lines = await journalOf(problem, { budget: { replies: 5 } });
  const others = {
    input: problemOf("sorting", 65, "got"),
    method: problemOf("sorting", 64),
    task: problemOf("set_intersection", 64, "got"),
    options: { ...problem, options: { samples: 1 } },
    reading: { ...problem, reading: "strict" },
  };
  for (const [key, other] of Object.entries(others)) {
    let closed = 0;
    const journal = { ...listJournal([...lines]), close: async () => closed++ };
    const refused = hasCode("journal_mismatch", new RegExp(`problem.${key} differs`));
    await assert.rejects(solve(other, { model, journal }), refused);
    await assert.rejects(solve(tg.createRun(other), { model, journal }), refused);
    assert.deepEqual([journal.lines, closed], [lines, 2]);
  }
});

test("a task in code goes on with its checks' verdicts, unless its prompts have been edited", async () => {
  let checks = 0;
  const define = (wording) =>
    tg.defineTask({
      name: "shout",
      start: (word) => ({ word }),
      steps: { say: { request: ([{ word }]) => `${wording} ${word}` } },
      checks: { loud: async () => ++checks > 0 },
      graph: { nodes: [{ id: "say", op: "generate", step: "say", check: "loud" }] },
      answer: ({ current }) => current,
    });
  const options = { model: async () => "HELLO", journal: listJournal() };
  for (const _ of range(2)) assert.equal((await solve({ task: define("Say"), input: "hi" }, options)).answer, "HELLO");
  assert.equal(checks, 1);
  await assert.rejects(solve({ task: define("Yell"), input: "hi" }, options), hasCode("journal_mismatch", /prompts/));
  assert.equal((await tg.openJournal(options.journal)).run.result().answer, "HELLO");
});

test("a damaged or newer journal is refused, and names its line", async () => {
  const lines = await journalOf(problem, { budget: { replies: 8 } });
  const refusals = [
    [lines.toSpliced(3, 1), "damaged_run", /line 4 .*missing or repeated/],
    [lines.toSpliced(3, 0, lines[2]), "damaged_run", /line 4 .*missing or repeated/],
    [lines.with(2, lines[2].slice(0, 30)), "damaged_run", /line 3 is not a JSON object/],
    [lines.slice(1), "damaged_run", /not the journal of a run/],
    [lines.with(0, lines[0].replace('"format":1', '"format":2')), "newer_format", /format 2/],
  ];
  for (const [given, code, message] of refusals) {
    const journal = listJournal([...given]);
    await assert.rejects(solve(problem, { model, journal }), hasCode(code, message));
    assert.deepEqual(journal.lines, given);
  }
  await assert.rejects(tg.openJournal(listJournal()), hasCode("damaged_run", /empty/));
  await assert.rejects(solve(problem, { model, journal: "job.jsonl" }), hasCode("invalid_argument", /fileJournal/));
});

test("changes by hand are journaled, and no line leaves a reading beside the wrong reply", async () => {
  const journal = listJournal();
  const { run, flush, close } = await tg.openJournal(journal, problemOf("sorting", 4));
  const [{ id }] = run.pending();
  run.answer(id, "[0]");
  run.fail(run.pending()[0].id, "timed out");
  await flush();
  const before = journal.lines.length;
  run.replace(id, JSON.stringify(run.problem().input.numbers.sort()));
  await close();
  assert.equal(run.result().status, "done");
  assert.ok(journal.lines.length > before + 1);
  for (let count = before + 1; count <= journal.lines.length; count++) {
    assert.equal(tg.openRun(textOf(journal.lines.slice(0, count))).save(), run.save());
  }
});

test("a reply pasted while the model's is being stored leaves the journal and the run the same", async () => {
  let pasted;
  const journal = listJournal([], (lines) => {
    const [id] = idsIn(lines);
    if (!id || pasted) return;
    pasted = id;
    assert.throws(() => run.answer(id, "[9]"), hasCode("already_answered"));
    assert.equal(run.result().usage.replies, 0);
  });
  const run = tg.createRun(problem);
  await solve(run, { model, journal });
  assert.ok(pasted);
  assert.equal(tg.openRun(textOf(journal.lines)).save(), run.save());
});

test("a saved run of the release moves into a journal whole, also if the move was broken off", async () => {
  for (const name of ["doc_merge-waiting", "ranking-done", "keyword_counting-waiting"]) {
    const saved = fixture(`format-1/${name}.json`);
    const whole = listJournal();
    await (await tg.openJournal(whole, tg.openRun(saved))).close();
    for (const count of [1, 2, whole.lines.length - 1, whole.lines.length]) {
      const journal = listJournal(whole.lines.slice(0, count));
      await (await tg.openJournal(journal, tg.openRun(saved))).close();
      assert.deepEqual(tg.openRun(textOf(journal.lines)).requests(), tg.openRun(saved).requests(), `${name} ${count}`);
      assert.deepEqual(tg.openRun(textOf(journal.lines)).result(), tg.openRun(saved).result());
    }
  }
});

test("a run and a journal that each have replies keep all of them, and the run's own stand", async () => {
  const journal = listJournal(await journalOf(problem, { budget: { replies: 4 } }));
  const run = tg.createRun(problem);
  run.answer(run.pending()[0].id, "Not today");
  const { close } = await tg.openJournal(journal, run);
  await close();
  assert.deepEqual([run.result().usage.replies, run.requests()[0].reply], [5, "Not today"]);
  assert.equal(tg.openRun(textOf(journal.lines)).save(), run.save());
});

test("when a journal fails, nothing more is asked, and the error has its cause and every reply", async () => {
  const full = new Error("No room");
  let isFull = false;
  const journal = listJournal([], () => {
    if (isFull) throw full;
  });
  const paid = [];
  const slow = modelWith(async ({ id }) => {
    await tick();
    if (paid.push(id) === 10) isFull = true;
  });
  const { run, flush } = await tg.openJournal(journal, problem);
  const error = await solve(run, { model: slow, concurrency: 3 }).catch((thrown) => thrown);
  assert.ok(hasCode("journal_failed", /No room/)(error) && error.cause === full && paid.length <= 12);
  assert.equal(tg.openRun(error.saved).result().usage.replies, paid.length);
  isFull = false;
  await flush();
  assert.deepEqual(idsIn(journal.lines), paid);
});

test("a journal that cannot be written costs no request", async () => {
  const journal = listJournal([], () => Promise.reject(new Error("Read-only")));
  await assert.rejects(solve(problem, { model: () => assert.fail("asked"), journal }), hasCode("journal_failed"));
});

test("the fixture of journal format 1 opens whole, and goes on without asking again", async () => {
  const lines = fixture("journal-1.jsonl").trimEnd().split("\n");
  const { run } = await tg.openJournal(listJournal([...lines]));
  const { usage, replies } = JSON.parse(fixture("journal-1.expected.json"));
  assert.deepEqual(run.result().usage, usage);
  assert.deepEqual(
    Object.fromEntries(run.requests().flatMap(({ id, reply }) => (reply ? [[id, reply]] : []))),
    replies,
  );
  const counting = countingModel();
  assert.equal((await solve(run, { model: counting })).status, "done");
  assert.ok(counting.asked.length > 0 && !counting.asked.some((id) => id in replies));
});

test("a run that is merged into its journal keeps an edit that was undone, and equal replies each count", async () => {
  const journal = listJournal();
  const { run, close } = await tg.openJournal(journal, problemOf("sorting", 4));
  const [{ id }] = run.pending();
  run.answer(id, "[1]");
  run.replace(id, "[2]");
  await close();
  run.replace(id, "[1]");
  await (await tg.openJournal(journal, run)).close();
  assert.deepEqual([run.requests()[0].reply, run.result().usage.replies], ["[1]", 3]);
});

test("inputs are compared as JSON", async () => {
  const task = tg.defineTask({
    name: "greet",
    start: () => ({}),
    steps: { say: { request: () => "Say hello" } },
    graph: { nodes: [{ id: "say", op: "generate", step: "say" }] },
    answer: ({ current }) => current,
  });
  const options = { model: async () => "Hello", journal: listJournal() };
  for (const _ of range(2)) await solve({ task, input: { city: null, most: Infinity } }, options);
  await assert.rejects(solve({ task, input: { land: "Peru", most: Infinity } }, options), hasCode("journal_mismatch"));
});

test("a run that is disposed first gives its journal the last changes", async () => {
  const journal = listJournal([], tick);
  const { run, close } = await tg.openJournal(journal, problem);
  const [{ id }] = run.pending();
  run.answer(id, "[1]");
  run.dispose();
  await close();
  assert.deepEqual(idsIn(journal.lines), [id]);
});
