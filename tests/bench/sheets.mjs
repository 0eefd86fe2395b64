// The time and memory that large tables take to read. Linear time grows 10 times from one size to the next.
import assert from "node:assert/strict";
import { readAlone } from "../js/read-alone.mjs";
import { rowXml, sheetData, workbook } from "../js/workbooks.mjs";
import { megabytes, printTable } from "./lib/report.mjs";

const numbers = (count) => Array.from({ length: count }, (_, i) => i + 1);

function xlsx(count) {
  const row = (i) => [
    i,
    `Ticket ${i}`,
    `<c s="1"><v>${40_000 + (i % 5000)}</v></c>`,
    `<c s="2"><v>${i * 1.37}</v></c>`,
  ];
  return workbook(
    { Tickets: sheetData(numbers(count).map(row).map(rowXml).join("")) },
    { formats: [14, 4] },
  ).arrayBuffer();
}

function html(count) {
  const rows = numbers(count).map((i) => `<tr><td>${i}<td>Ticket ${i}<td>2026-03-04<td>${i * 1.37}`);
  return `<!doctype html><style>tr:nth-child(odd){font-size:9px}</style><table>${rows.join("")}</table>`;
}

const results = [];
for (const make of [xlsx, html]) {
  for (const count of [10_000, 100_000]) {
    const bytes = Buffer.from(await make(count));
    const { text, milliseconds, peakBytes } = readAlone(bytes);
    assert.ok(text.includes(`| Ticket ${count} |`));
    results.push([
      make.name,
      String(count),
      megabytes(bytes.length),
      (milliseconds / 1000).toFixed(1),
      megabytes(peakBytes),
    ]);
  }
}
printTable("Reading a table of four columns.", [
  ["", "rows", "file MB", "seconds", "peak MB of the process"],
  ...results,
]);
