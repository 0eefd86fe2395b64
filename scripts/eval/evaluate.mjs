import { load, ThoughtGraphError } from "thoughtgraph";
import { Failure } from "../lib/process.mjs";
import { writeAnswer } from "./answers.mjs";
import { attemptPlain, attemptRun } from "./attempts.mjs";
import { rowLine } from "./report.mjs";

/** @import { Attempt } from "./attempts.mjs" */
/** @import { Row, Task } from "./task.mjs" */
/** @typedef {import("./arguments.mjs").Settings} Settings */

/**
 * @param {Settings} settings
 * @param {Row} row
 */
const problemOf = ({ taskName, method, options }, { input }) => ({ task: taskName, input, method, options });

/**
 * A mistake in the last row must show before the first is paid for.
 * @param {Task} task
 * @param {Row[]} rows
 * @param {Settings} settings
 */
export async function checkRows(task, rows, settings) {
  const tg = await load();
  for (const row of rows) {
    try {
      tg.createRun(problemOf(settings, row)).dispose();
    } catch (error) {
      throw error instanceof ThoughtGraphError ? new Failure(`Row ${row.id}: ${error.message}`) : error;
    }
    const fault = task.checkLabel?.(row);
    if (fault) throw new Failure(`Row ${row.id}: ${fault}.`);
  }
}

/**
 * Goes row by row, and prints each attempt as it ends.
 * @param {Task} task
 * @param {Row[]} rows
 * @param {Settings} settings
 * @param {import("./source.mjs").Source} source
 * @returns {Promise<Map<string, Attempt[]> | undefined>} By approach. Nothing if any row waits for a reply.
 */
export async function evaluate(task, rows, settings, source) {
  /** @type {Map<string, Attempt[]>} */
  const attempts = new Map(settings.approaches.map((approach) => [approach, []]));
  let waits = false;
  for (const row of rows) {
    for (const [approach, ended] of attempts) {
      const attempt = await (approach === "plain"
        ? attemptPlain(task, row, source)
        : attemptRun(task, row, problemOf(settings, row), source));
      console.log(rowLine(task, row.id, approach, attempt));
      if (attempt && settings.answers) writeAnswer(settings.answers, row.id, approach, attempt);
      if (attempt) ended.push(attempt);
      else waits = true;
    }
  }
  // The rows that end first are the easy ones, so a total of them would flatter.
  return waits ? undefined : attempts;
}
