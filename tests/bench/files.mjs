// The time and memory that a large .docx takes to read.
import assert from "node:assert/strict";
import { docx, longTable, p } from "../js/docx-parts.mjs";
import { readAlone } from "../js/read-alone.mjs";
import { repeats } from "./lib/measure.mjs";
import { median, megabytes, printTable, verdict } from "./lib/report.mjs";

const ROUNDS = repeats(3);
const TARGET = { seconds: 10, bytes: 400e6 };

const clauses = Array.from({ length: 100_000 }, (_, i) => p(`Clause ${i + 1} says that the rent is due monthly.`));
const files = [
  ["A table of 20,000 rows", longTable(20_000), "| 20000 |"],
  ["100,000 paragraphs", docx(clauses.join("")), "Clause 100000 "],
];

const rows = files.map(([name, bytes, lastWords]) => {
  const reads = Array.from({ length: ROUNDS }, () => readAlone(bytes));
  assert.ok(reads[0].text.includes(lastWords));
  const seconds = median(reads.map((read) => read.milliseconds)) / 1000;
  const peak = Math.max(...reads.map((read) => read.peakBytes));
  const met = verdict(seconds <= TARGET.seconds && peak <= TARGET.bytes);
  return [name, megabytes(bytes.length), seconds.toFixed(1), megabytes(peak), met];
});
printTable(`Reading a .docx, median of ${ROUNDS}. The target is ${TARGET.seconds} s and ${TARGET.bytes / 1e6} MB.`, [
  ["", "file MB", "seconds", "peak MB of the process", ""],
  ...rows,
]);
