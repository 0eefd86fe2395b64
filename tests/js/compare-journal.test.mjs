import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { solve, ThoughtGraphError } from "thoughtgraph";
import { compare, generateProblems } from "thoughtgraph/compare";
import { fileJournal } from "thoughtgraph/node";
import { simulatedModel } from "thoughtgraph/testing";
import { memoryJournal, recording, repliesOf, sloppy } from "./compare-helpers.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const problems = generateProblems("sorting", { count: 2, size: 32 });
const methods = ["io", "got", "auto"];
const plan = { problems, methods, model: sloppy };
const whole = await compare(plan);
const view = (lines, more) => compare({ ...plan, ...more, journal: memoryJournal(lines), signal: AbortSignal.abort() });

function temporaryFile(t) {
  const folder = mkdtempSync(join(tmpdir(), "thoughtgraph-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return join(folder, "comparison.jsonl");
}

test("a journal that ends after any line goes on to the same rows, and asks only for what it lacks", async () => {
  const journal = memoryJournal();
  const counted = [];
  const onProgress = ({ snapshot }) => counted.push([journal.lines.length, repliesOf(snapshot())]);
  assert.deepEqual((await compare({ ...plan, journal, onProgress })).rows, whole.rows);

  const stored = [];
  for (let length = 0; length <= journal.lines.length; length++) {
    const lines = journal.lines.slice(0, length);
    stored.push(repliesOf(await view(lines)));
    const { asked, model } = recording();
    const again = memoryJournal(lines);
    assert.deepEqual((await compare({ ...plan, model, journal: again })).rows, whole.rows);
    assert.equal(asked.length, repliesOf(whole) - stored[length]);
    assert.deepEqual((await view(again.lines)).rows, whole.rows);
  }
  assert.equal(stored.at(-1), repliesOf(whole));
  for (const [length, replies] of counted) assert.ok(replies <= stored[length], "a reply counts once it is stored");
});

test("what is written for a problem does not grow with the comparison", async () => {
  const sizeFor = async (count) => {
    const journal = memoryJournal();
    await compare({
      ...plan,
      problems: Array(count).fill({ ...problems[0], id: undefined }),
      model: simulatedModel(),
      journal,
    });
    return journal.lines.join("\n").length / count;
  };
  assert.ok((await sizeFor(20)) < 1.02 * (await sizeFor(2)));
});

test("a file goes on after a torn last line, and only one call can have it", async (t) => {
  const path = temporaryFile(t);
  await compare({ ...plan, journal: fileJournal(path), budget: { replies: 20 } });
  appendFileSync(path, '{"method":"got","problem":"0","ru');
  let rival;
  const { asked, model } = recording(async (request) => {
    rival ??= compare({ ...plan, journal: fileJournal(path) }).catch((error) => error);
    await rival;
    return sloppy(request);
  });
  assert.deepEqual((await compare({ ...plan, model, journal: fileJournal(path) })).rows, whole.rows);
  assert.equal(asked.length, repliesOf(whole) - 20);
  assert.equal((await rival).code, "journal_in_use");
});

test("a journal of something else is refused, closed and left untouched", async () => {
  const [own, ofRun] = [memoryJournal(), memoryJournal()];
  await compare({ ...plan, journal: own, budget: { replies: 5 } });
  await solve({ task: "sorting", input: { numbers: [2, 1] } }, { model: sloppy, journal: ofRun });
  const others = generateProblems("sorting", { count: 2, size: 32, seed: 9 });
  const { saved } = await compare({ ...plan, problems: others, methods: ["io"] });
  const { asked, model } = recording();
  for (const [lines, change, code] of [
    [own.lines, { problems: others }, "journal_mismatch"],
    [own.lines, { problems: others, saved }, "journal_mismatch"],
    [own.lines, { problems: [problems[0], others[1]] }, "journal_mismatch"],
    [own.lines, { problems: [{ ...problems[0], id: "renamed" }] }, "journal_mismatch"],
    [own.lines, { saved }, "invalid_saved_comparison"],
    [ofRun.lines, {}, "journal_mismatch"],
    [["Dear diary"], {}, "journal_mismatch"],
    [own.lines.with(0, own.lines[0].replace('"format":1', '"format":2')), {}, "newer_format"],
    [own.lines.with(2, own.lines[2].slice(0, -5)), {}, "invalid_saved_comparison"],
    [own.lines.toSpliced(-2, 1), {}, "damaged_run"],
    [[], { problems: [...problems, { task: "sorting", input: {} }] }, "invalid_argument"],
  ]) {
    const journal = memoryJournal(lines);
    await assert.rejects(compare({ ...plan, model, journal, ...change }), { code });
    assert.deepEqual([journal.lines, journal.isOpen], [lines, false]);
  }
  await assert.rejects(compare({ ...plan, model, journal: "file.jsonl" }), /options\.journal must/);
  assert.equal(asked.length, 0);
});

test("methods and problems can be added to a journal, and left out", async () => {
  const { asked, model } = recording();
  const journal = memoryJournal();
  await compare({ problems: [problems[0]], methods: ["got"], model, journal, budget: { replies: 7 } });
  const { saved } = await compare({ problems, methods: ["io"], model, journal });
  assert.deepEqual((await compare({ ...plan, model, journal })).rows, whole.rows);
  assert.equal(asked.length, repliesOf(whole));
  assert.equal(repliesOf(await compare({ ...plan, saved, signal: AbortSignal.abort() })), 9);
});

test("what the first release saved moves into a journal, also if the move is repeated or was cut short", async () => {
  const { experiment, saved } = JSON.parse(fixture("browser-comparison-1.json"));
  const released = { problems: experiment.problems, methods: experiment.methods };
  const journal = memoryJournal();
  await compare({ ...released, model: sloppy, saved, journal, budget: { replies: 0 } });
  assert.deepEqual(
    (await view(journal.lines, released)).rows,
    JSON.parse(saved).trials.map(({ row }) => row),
  );
  for (let length = 0; length <= journal.lines.length; length++) {
    const { asked, model } = recording(simulatedModel());
    const moved = memoryJournal(journal.lines.slice(0, length));
    const { summary } = await compare({ ...released, model, saved, journal: moved });
    assert.deepEqual([asked.length, summary[1].solved, summary[1].usage.replies], [24, 2, 62]);
    await compare({ ...released, model, saved, journal: moved });
    assert.equal(asked.length, 24);
  }
});

test("a journal of format 1 goes on", async () => {
  const { problems } = JSON.parse(fixture("browser-comparison-1.json")).experiment;
  const options = { problems, methods: ["io", "got"] };
  const lines = fixture("comparison-journal-1.jsonl").trimEnd().split("\n");
  assert.deepEqual(
    (await view(lines, options)).rows.map(({ status, usage }) => [status, usage.replies]),
    [
      ["done", 1],
      ["failed", 3],
      ["done", 1],
      ["waiting", 2],
    ],
  );
  const { asked, model } = recording(simulatedModel());
  const { rows } = await compare({ ...options, model, journal: memoryJournal(lines) });
  assert.deepEqual([asked.length, rows.every(({ solved }) => solved)], [64 - 7, true]);
});

test("with a journal, a budget is for the whole comparison", async () => {
  const { asked, model } = recording();
  const journal = memoryJournal();
  for (const [replies, spent] of [
    [10, 10],
    [10, 10],
    [4, 10],
    [45, 45],
  ]) {
    const comparison = await compare({ ...plan, model, journal, budget: { replies } });
    assert.deepEqual([comparison.status, repliesOf(comparison), asked.length], ["waiting", spent, spent]);
  }
  await compare({ ...plan, methods: ["cot"], model, journal, budget: { replies: 46 } });
  assert.equal(asked.length, 46);
});

test("replies from before there were prices count at today's, and the cost says that it is partly unknown", async () => {
  const usage = { promptTokens: 100, completionTokens: 100 };
  const { asked, model } = recording(async (request) => ({ text: (await sloppy(request)).text, usage }));
  const options = { ...plan, methods: ["got"], model, journal: memoryJournal() };
  const prices = { prompt: 5000, completion: 5000 };
  const before = await compare({ ...options, budget: { replies: 10 } });
  assert.equal(before.summary[0].usage.unpriced, undefined);
  await compare({ ...options, prices, budget: { cost: 10 } });
  assert.equal(asked.length, 10);
  await compare({ ...options, prices, budget: { replies: 35 } });
  const { summary } = await compare({ ...options, prices, budget: { cost: 50 } });
  assert.ok(asked.length > 40 && asked.length <= 50, `${asked.length} replies at 1 each`);
  assert.deepEqual([summary[0].usage.cost, summary[0].usage.unpriced], [asked.length - 10, 10]);

  const mixed = { problems, methods: ["io"], model, journal: memoryJournal() };
  await compare({ ...mixed, budget: { replies: 1 } });
  assert.equal((await compare({ ...mixed, prices })).summary[0].usage.unpriced, 1);
});

test("a reply that the budget cut short is counted, and its run waits for more", async () => {
  const model = async (request) =>
    request.maxTokens < 1500
      ? { text: "", truncated: true, usage: { promptTokens: 100, completionTokens: request.maxTokens } }
      : simulatedModel()(request);
  const options = { problems, methods: ["io"], model, journal: memoryJournal() };
  const { rows } = await compare({ ...options, budget: { tokens: 1200 } });
  assert.deepEqual([rows[0].status, rows[0].usage.replies, rows[1].usage.replies], ["waiting", 1, 0]);
  const { summary } = await compare({ ...options, budget: { tokens: 50_000 } });
  assert.deepEqual([summary[0].solved, summary[0].usage.replies], [2, 3]);
});

for (const cause of [new Error("No space left on device"), new ThoughtGraphError("storage_full", "Full")]) {
  test(`a journal that fails with "${cause.message}" stops all, fails no run and loses no reply`, async () => {
    for (const [good, bad] of [0, 1, 3, 6, 12].flatMap((good) => [1, Infinity].map((bad) => [good, bad]))) {
      const journal = memoryJournal();
      let appends = 0;
      const append = (lines) =>
        ++appends > good && appends <= good + bad ? Promise.reject(cause) : journal.append(lines);
      const { asked, model } = recording();
      const error = await compare({ ...plan, model, journal: { ...journal, append } }).catch((thrown) => thrown);
      assert.deepEqual([error.code, error.cause], cause.code ? [cause.code, undefined] : ["journal_failed", cause]);
      assert.ok(!journal.isOpen && !error.saved?.includes('"failed"'));
      assert.deepEqual((await compare({ ...plan, model, journal, saved: error.saved })).rows, whole.rows);
      assert.equal(asked.length, repliesOf(whole));
      assert.deepEqual((await view(journal.lines)).rows, whole.rows);
    }
  });
}

test("the error that stops all keeps its cause, and the replies under way are waited for", async () => {
  const cause = new Error("402");
  let calls = 0;
  const model = async (request) => {
    if (++calls === 12) throw new ThoughtGraphError("quota_exhausted", "Spent.", { cause });
    for (let i = 0; i < 5; i++) await turn();
    return sloppy(request);
  };
  const journal = memoryJournal();
  await assert.rejects(compare({ ...plan, model, journal }), { code: "quota_exhausted", message: "Spent.", cause });
  const stored = await view(journal.lines);
  assert.deepEqual([repliesOf(stored), stored.summary.some(({ failed }) => failed)], [calls - 1, false]);
});

test("the context is learned for problems that give none, and is no part of their fingerprints", async () => {
  const long = generateProblems("keyword_counting", { count: 1, size: 200 });
  const options = { problems: long, methods: ["auto"] };
  const telling = (contextTokens, model = simulatedModel()) =>
    Object.assign((request) => model(request), { limits: async () => ({ contextTokens }) });
  const given = (contextTokens) => [{ ...long[0], options: { contextTokens } }];
  const repliesFor = async (more) => repliesOf(await compare({ ...options, model: simulatedModel(), ...more }));
  const [small, usual] = [await repliesFor({ problems: given(1000) }), await repliesFor()];
  assert.ok(small > usual);
  assert.equal(await repliesFor({ model: telling(1000) }), small);
  assert.equal(await repliesFor({ model: telling(1000), problems: given(8192) }), usual);

  // A run that has replies keeps its parts. One that has none is cut anew.
  const [begun, refused] = [memoryJournal(), memoryJournal()];
  await repliesFor({ model: telling(1000), journal: begun, budget: { replies: 1 } });
  assert.equal(await repliesFor({ model: telling(8192), journal: begun }), small);
  const tooLong = () => Promise.reject(new ThoughtGraphError("prompt_too_long", "Too long."));
  await repliesFor({ model: telling(8192, tooLong), journal: refused });
  await repliesFor({ model: telling(1000), journal: refused, budget: { replies: 1 } });
  assert.equal(await repliesFor({ journal: refused }), small);
});
