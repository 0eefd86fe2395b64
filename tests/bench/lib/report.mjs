import { cpus } from "node:os";

/** Prints rows of cells under a title. The first row is the head, and the first column is text. */
export function printTable(title, rows) {
  const cells = rows.map((row) => rows[0].map((_, column) => String(row[column] ?? "")));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  console.log(`\n${title}\n${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}\n`);
  for (const row of cells) console.log(row.map(pad).join("  ").trimEnd());
}

export const verdict = (met) => (met ? "met" : "MISSED");
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
