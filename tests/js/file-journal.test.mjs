import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { load, solve } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";
import * as job from "./journaled-job.mjs";
import { countingModel, idsIn, scratchPath } from "./journals.mjs";
import { hasCode, modelWith, problemOf, range, seeded } from "./problems.mjs";

const tg = await load();
const problem = problemOf("sorting", 32, "got");
const script = fileURLToPath(new URL("journaled-job.mjs", import.meta.url));
const posix = { skip: process.platform === "win32" };
const solveIn = (path, more) => solve(problem, { model: countingModel(), journal: fileJournal(path), ...more });
const linesIn = (path) => readFileSync(path, "utf8").trimEnd().split("\n");

/** Runs the script to its end, and gives what it printed. */
async function runJob(path, onRecord = () => {}, prefix = []) {
  const [command, ...args] = [...prefix, process.execPath, script, path];
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = new Promise((resolve) => child.on("exit", resolve));
  const records = [];
  for await (const line of createInterface(child.stdout)) {
    records.push(JSON.parse(line));
    await onRecord(records, child);
  }
  await exited;
  return records;
}

test("killed at 50 seeded moments, a run ends as an unbroken one, and asks again only for what was under way", async (t) => {
  const unbroken = await solve(job.problem, { model: job.model });
  const random = seeded(11);
  let path = scratchPath(t);
  let counted = new Set();
  let finished = 0;
  for (let kills = 0; kills < 50 || counted.size > 0; ) {
    const [moment, delay] = [1 + random(20), random(3)];
    const records = await runJob(path, ({ length }, child) => {
      if (length === moment && kills < 50) setTimeout(() => child.kill("SIGKILL"), delay);
    });
    const idsOf = (type) => records.filter((record) => record.type === type).map(({ id }) => id);
    for (const id of idsOf("request")) assert.ok(!counted.has(id), `${id} was asked again`);
    for (const id of idsOf("reply")) counted.add(id);
    assert.ok(idsOf("request").length - idsOf("reply").length <= job.concurrency);
    const { type, status, answer, usage } = records.at(-1);
    if (type !== "end") {
      kills++;
      continue;
    }
    assert.deepEqual([status, answer, usage], [unbroken.status, unbroken.answer, unbroken.usage]);
    [path, counted, finished] = [scratchPath(t), new Set(), finished + 1];
  }
  assert.ok(finished > 0);
});

test("a journal cut at any byte loses only its torn line", async (t) => {
  const path = scratchPath(t);
  const text = { ...problemOf("keyword_counting", 1), input: { text: "Перу и Peru, 秘鲁. Oman 🙂." } };
  const { answer } = await solve(text, { model: countingModel(), journal: fileJournal(path) });
  const whole = readFileSync(path);
  const ends = range(whole.length).filter((at) => whole[at] === 10);
  const cuts = [...range(30), ...ends.flatMap((at) => [at - 1, at, at + 1]), whole.indexOf("秘") + 1];
  for (const cut of cuts) {
    writeFileSync(path, whole.subarray(0, cut));
    const model = countingModel();
    assert.deepEqual((await solve(text, { model, journal: fileJournal(path) })).answer, answer);
    const kept = ends.filter((at) => at <= cut).length;
    assert.deepEqual(model.asked, idsIn(whole.toString().trimEnd().split("\n").slice(kept)), `cut at ${cut}`);
    assert.deepEqual(tg.openRun(readFileSync(path, "utf8")).result().answer, answer);
  }
});

test("what a power cut or an editor leaves is survived", async (t) => {
  const path = scratchPath(t);
  await solveIn(path, { budget: { replies: 6 } });
  const text = readFileSync(path, "utf8");
  for (const left of [
    `${text}\0\0\0\0`,
    `${text}{"line":\n`,
    `${text}\n\n`,
    text.replaceAll("\n", "\r\n"),
    `\ufeff${text}`,
  ]) {
    writeFileSync(path, left);
    assert.equal(tg.openRun(left).result().usage.replies, 6);
    const model = countingModel();
    const { usage } = await solveIn(pathToFileURL(path), { model });
    assert.equal(model.asked.length, usage.replies - 6);
    assert.equal(tg.openRun(readFileSync(path, "utf8")).result().status, "done");
  }
});

test("a file that is no journal, or is another problem's, is refused and left untouched", async (t) => {
  const path = scratchPath(t);
  await solve(problemOf("sorting", 8), { model: countingModel(), journal: fileJournal(path) });
  const saved = tg.createRun(problem).save();
  const files = [
    [`${readFileSync(path, "utf8")}{"line":9,"id":"to`, "journal_mismatch"],
    ...["My notes", "\nMy notes\n", "a,b\n1,2\n", '{"a":1}', saved, saved.slice(0, 60), "\0\x01PK"].map((text) => [
      text,
      "damaged_run",
    ]),
  ];
  for (const [text, code] of files) {
    writeFileSync(path, text);
    await assert.rejects(solveIn(path), hasCode(code));
    assert.equal(readFileSync(path, "utf8"), text);
  }
  await assert.rejects(solveIn(dirname(path)), hasCode("journal_failed", /could not be opened/));
  assert.throws(() => fileJournal(), hasCode("invalid_argument"));
});

test("a journal in use by a live process is refused by any path, and is free once that is killed", posix, async (t) => {
  const path = scratchPath(t);
  symlinkSync(path, `${path}.link`);
  const goOn = (by) => solve(job.problem, { model: job.model, journal: fileJournal(by) });
  await runJob(path, async ({ length }, child) => {
    if (length !== 10) return;
    child.kill("SIGSTOP");
    try {
      await assert.rejects(goOn(`${path}.link`), hasCode("journal_in_use"));
      const before = readFileSync(path);
      await assert.rejects(goOn(path), hasCode("journal_in_use"));
      assert.deepEqual(readFileSync(path), before);
    } finally {
      child.kill("SIGKILL");
    }
  });
  assert.notEqual((await goOn(path)).status, "waiting");
});

test("two calls in one process cannot share a journal, and the first is not disturbed", async (t) => {
  const journal = fileJournal(scratchPath(t, "new/folder/job.jsonl"));
  let second;
  const model = modelWith(async () => {
    second ??= assert.rejects(solve(problem, { model, journal }), hasCode("journal_in_use"));
    await second;
  });
  assert.equal((await solve(problem, { model, journal })).status, "done");
});

test("a file that is deleted, or written to from elsewhere, stops the run with its replies", posix, async (t) => {
  for (const [disturb, code] of [
    [rmSync, "journal_failed"],
    [(path) => appendFileSync(path, "{}\n"), "journal_in_use"],
  ]) {
    const path = scratchPath(t);
    const model = countingModel();
    const error = await solveIn(path, { model, onEvent: ({ replies }) => replies === 3 && disturb(path) }).catch(
      (e) => e,
    );
    assert.ok(hasCode(code)(error));
    assert.equal(tg.openRun(error.saved).result().usage.replies, model.asked.length);
  }
});

test("a full disk is named as the cause, and leaves whole lines from which the run goes on", posix, async (t) => {
  const path = scratchPath(t);
  const records = await runJob(path, undefined, ["sh", "-c", 'ulimit -f 64 && exec "$@"', "sh"]);
  const { code, cause, isSaved } = records.at(-1);
  assert.deepEqual([code, cause, isSaved], ["journal_failed", "EFBIG", true]);
  const stored = idsIn(linesIn(path));
  assert.ok(stored.length > 0);
  for (const { type, id } of records) assert.ok(type !== "reply" || stored.includes(id));
  assert.ok(!(await runJob(path)).some(({ id }) => stored.includes(id)));
});
