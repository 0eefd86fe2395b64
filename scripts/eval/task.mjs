import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { Failure } from "../lib/process.mjs";

/**
 * @template [Input=any], [Answer=any]
 * @typedef {{ id: string, input: Input, expected: Answer }} Row No prompt may be made from `expected`.
 */

/**
 * @typedef {object} Grade
 * @property {number} errors 0 for a right answer.
 * @property {Record<string, number>} [kinds] The errors by kind.
 * @property {Record<string, number | undefined>} [counts] Other figures for the report to add up.
 * @property {number} [outOf] What the errors are a share of.
 * @property {string[]} faults What was wrong, in words.
 */

/** @typedef {{ method?: string, status: string, evidence?: any }} Run What gave an answer, unless the plain prompt did. */

/**
 * How to evaluate one task: the default export of `tasks/NAME.mjs`, where NAME is the task's name in the package.
 * @template [Input=any], [Answer=any], [Expected=Answer]
 * @typedef {object} Task
 * @property {string} figure What its errors are called.
 * @property {string} meaning What they are, for the report.
 * @property {string} [unit] What `outOf` counts.
 * @property {number} maxTokens The cap on a reply: several times what a right one needs.
 * @property {(row: Row<Input, any>) => string | undefined} [checkLabel] Says what is wrong with `expected`.
 * @property {(path: string, taskName: string) => Promise<Row[]>} [readData] Reads data that is not JSONL, in place of Compare's tables.
 * @property {(input: Input) => Input[]} [plainParts] Where a person would send several prompts, and join their lists.
 * @property {(input: Input) => string} plainPrompt What a person would type.
 * @property {(reply: string, input: Input) => Answer | undefined} readPlain
 * @property {Answer} empty Stands for a reply that cannot be read.
 * @property {(answer: Answer, row: Row<Input, Expected>, run?: Run) => Grade | Promise<Grade>} grade
 * @property {(total: { errors: number, outOf: number, kinds: Record<string, number> }) => Record<string, number>} [scores]
 *   Figures from 0 to 1, from the grades of all rows.
 */

const folder = new URL("tasks/", import.meta.url);

export const taskNames = readdirSync(folder)
  .filter((file) => file.endsWith(".mjs"))
  .map((file) => basename(file, ".mjs"));

/**
 * @param {string} name
 * @returns {Promise<Task>}
 */
export async function loadTask(name) {
  if (!taskNames.includes(name)) throw new Failure(`Unknown task "${name}". Choose from: ${taskNames.join(", ")}.`);
  return (await import(new URL(`${name}.mjs`, folder).href)).default;
}
