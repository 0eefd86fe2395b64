import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../lib/process.mjs";

/**
 * Writes an attempt for a person to read, as ROW.APPROACH.md, and its evidence as ROW.APPROACH.json.
 * @param {string} folder
 * @param {string} id The row's.
 * @param {string} approach
 * @param {import("./attempts.mjs").Attempt} attempt
 */
export function writeAnswer(folder, id, approach, { status, answer, notes = [], evidence, grade }) {
  /** @type {(title: string, lines: string[]) => string} */
  const list = (title, lines) => (lines.length ? `\n${title}:\n\n${lines.map((line) => `- ${line}\n`).join("")}` : "");
  const text =
    `${typeof answer === "string" ? answer : JSON.stringify(answer)}\n\n---\n\nStatus: ${status}\n` +
    list("Grader", grade.faults) +
    list(
      "Notes",
      notes.map(({ code, message }) => `${code}: ${message}`),
    );
  const path = join(folder, `${encodeURIComponent(id)}.${approach}`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.md`, text);
    if (evidence) writeFileSync(`${path}.json`, `${JSON.stringify(evidence, null, 2)}\n`);
  } catch (error) {
    throw new Failure(`Could not write to ${folder}: ${/** @type {Error} */ (error).message}`);
  }
}
