import { problemsFromTable } from "thoughtgraph/compare";
import { readTable } from "thoughtgraph/files";
import { Failure } from "../lib/process.mjs";
import { readBytes, readJsonl } from "./jsonl.mjs";

/** @typedef {import("./task.mjs").Row} Row */

/**
 * @param {string} path JSONL of `{ input, expected, id? }`, a table that `problemsFromTable` knows, or what the task reads.
 * @param {string} taskName
 * @param {import("./task.mjs").Task} task
 * @returns {Promise<Row[]>}
 */
export async function readRows(path, taskName, task) {
  const rows = /\.(jsonl|ndjson)$/i.test(path) ? jsonlRows(path) : await (task.readData ?? tableRows)(path, taskName);
  if (rows.length === 0) throw new Failure(`${path} has no rows.`);
  return rows;
}

/** @param {string} path */
function jsonlRows(path) {
  return readJsonl(path).map(({ place, value }, index) => {
    if (!value?.input) throw new Failure(`${place} must be a JSON object with "input" and "expected".`);
    return { id: String(value.id ?? index), input: value.input, expected: value.expected };
  });
}

/**
 * @param {string} path
 * @param {string} taskName
 */
async function tableRows(path, taskName) {
  const problems = await readTable(readBytes(path))
    .then(problemsFromTable)
    .catch((error) => {
      throw new Failure(`${path}: ${error.message}`);
    });
  const [{ task }] = problems;
  if (task !== taskName) throw new Failure(`${path} has the columns of ${task}, not of ${taskName}.`);
  return problems.map(({ id, input, expected }) => ({ id: String(id), input, expected }));
}

/**
 * @param {Row[]} rows
 * @param {string} ranges Places in the file, from 0, such as `0-19` or `3,7,20-24`.
 */
export function selectRows(rows, ranges) {
  /** @type {Set<Row>} */
  const chosen = new Set();
  for (const range of ranges.split(",")) {
    const [, from, to = from] = range.trim().match(/^(\d+)(?:-(\d+))?$/) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first <= last)) throw new Failure(`--rows must be like 0-19 or 3,7,20-24, not "${ranges}".`);
    if (last >= rows.length) throw new Failure(`--rows names row ${last}, but the data has rows 0-${rows.length - 1}.`);
    for (const row of rows.slice(first, last + 1)) chosen.add(row);
  }
  return [...chosen];
}
