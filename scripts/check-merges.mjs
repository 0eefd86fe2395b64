// Puts the coverage check to the paper's documents and to real merges of them. See docs/evaluation.md.
// Usage: node scripts/check-merges.mjs DATA_FOLDER [--findings]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../dist/files/index.js";
import { load, solve } from "../dist/index.js";
import { simulatedModel } from "../dist/testing.js";

const [folder, flag] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds paper/documents.csv and replies/real.jsonl");
const tg = await load();

/** The result of a run in which the model gives this merge. @param {string[]} documents @param {string} merged */
function check(documents, merged) {
  const run = tg.createRun({ task: "doc_merge", input: { documents }, method: "io" });
  const rating = "<Redundancy>5</Redundancy> <Retained>5</Retained>";
  for (const reply of [`<Merged>\n${merged}\n</Merged>`, rating]) {
    for (const { id } of run.pending()) run.answer(id, reply);
  }
  const result = run.result();
  run.dispose();
  return result;
}

// Finds figures in its own way, so that one which the check overlooks still counts.
const month = "(?:January|February|March|April|May|June|July|August|September|October|November|December)";
const spelled = "(?:one|two|three|four|five|six|twelve)(?: \\(\\d+\\))?[ -](?:day|week|month|year)s?";
const numbering = "^[ \\t]*\\d+(?:\\.\\d+)+\\.? |^[ \\t]*\\d+[.)] |document \\d+(?=[:,])|Section \\d+(?:\\.\\d+)*";
const figures = new RegExp(`${numbering}|(${month} \\d+, \\d{4}|\\b${spelled}|\\$?\\b\\d+(?:[,.]\\d+)*\\b%?)`, "gm");

const rows = (await readTable(readFileSync(join(folder, "paper/documents.csv")))).rows.map((row) => row.slice(2));
/** @type {string[]} */
const faults = [];
for (const contextTokens of [8192, 2000]) {
  let [replies, deletions] = [0, 0];
  /** @type {string[]} */
  const missed = [];
  for (const [row, documents] of rows.entries()) {
    const place = `Row ${row} at ${contextTokens} tokens`;
    const result = await solve(
      { task: "doc_merge", input: { documents }, options: { contextTokens } },
      { model: simulatedModel() },
    );
    replies += result.usage.replies;
    // The simulated model keeps every distinct line, so it does repeat labels and sentences.
    const alarms = result.notes.filter(
      ({ code }) => !/^(conflict|repeated|repeated_label|changed_order|broken_reference)$/.test(code),
    );
    if (result.status !== "done" || alarms.length > 0) faults.push(`${place}: ${result.status}, ${alarms[0]?.message}`);
    if (flag) for (const note of result.notes) console.log(`${place}: ${note.message}`);
    const { answer } = result;
    for (const { 1: figure, index } of answer.matchAll(figures)) {
      if (!figure) continue;
      deletions++;
      if (check(documents, answer.slice(0, index) + answer.slice(index + figure.length)).status === "incomplete")
        continue;
      missed.push(
        `${place}: not caught, ${figure} in ${JSON.stringify(answer.slice(Math.max(0, index - 60), index + 40))}`,
      );
    }
  }
  assert(deletions > 0);
  // Where two sources give one figure in sentences that are much alike, either may stand for the other.
  if (missed.length > deletions / 100) faults.push(...missed);
  else if (flag) console.log(missed.join("\n"));
  console.log(
    `${contextTokens} tokens, simulated: ${rows.length} rows, ${replies} replies, ${deletions} figures deleted, ${deletions - missed.length} caught`,
  );
}

// A real merge is searched for each figure of its sources, and the check must name exactly those that are not there.
const sourceFigures = ["$200,000", "one year", "two years", "30 days", "$280,000", "$295,000"];
const merges = readFileSync(join(folder, "replies/real.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter((reply) => reply.task === "doc_merge" && reply.step !== "score");
assert(merges.length > 0);
for (const { id, expected } of merges) {
  const { status, notes, evidence } = check(rows[0] ?? [], expected);
  const lost = (evidence?.lost ?? [])
    .filter(({ kind }) => kind === "figure" || kind === "date")
    .map(({ text }) => text);
  const absent = sourceFigures.filter((figure) => !expected.includes(figure));
  if (lost.join() !== absent.join()) faults.push(`Merge ${id} lacks [${absent}], but the check names [${lost}]`);
  for (const { code, message } of notes) if (code === "unsupported_figure") faults.push(`Merge ${id}: ${message}`);
  for (const figure of sourceFigures.filter((each) => expected.includes(each))) {
    const without = check(rows[0] ?? [], expected.replaceAll(figure, "")).evidence?.lost;
    if (!without?.some(({ text }) => text === figure)) faults.push(`Merge ${id}: deleting ${figure} is not caught`);
  }
  if (flag) console.log(`\nMerge ${id}: ${status}\n${notes.map((note) => `  ${note.message}`).join("\n")}`);
}
console.log(`${merges.length} real merges checked`);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
