/** @import { AnyProblem, Note, Reply, Usage } from "thoughtgraph" */
/** @import { Source } from "./source.mjs" */
/** @import { Grade, Row, Task } from "./task.mjs" */

/**
 * One way of answering one row. A run is `done` or `incomplete`; the plain prompt is `answered` or `unreadable`.
 * @typedef {object} Attempt
 * @property {"done" | "incomplete" | "answered" | "unreadable"} status
 * @property {unknown} answer
 * @property {readonly Note[]} [notes]
 * @property {unknown} [evidence]
 * @property {Grade} grade
 * @property {Usage} usage
 * @property {string} [remark]
 */

/**
 * @param {Task} task
 * @param {Row} row
 * @param {AnyProblem} problem
 * @param {Source} source
 * @returns {Promise<Attempt | undefined>} Nothing while it waits for a reply.
 */
export async function attemptRun(task, row, problem, source) {
  const { status, answer: given, notes, evidence, usage } = await source.solve(problem);
  if (status === "waiting") return undefined;
  const remark = status === "incomplete" ? notes[0]?.message : undefined;
  const answer = given ?? task.empty;
  const grade = await task.grade(answer, row, { method: problem.method, status, evidence });
  return { status, answer, notes, evidence, grade, usage, remark };
}

/**
 * @param {Task} task
 * @param {Row} row
 * @param {Source} source
 * @returns {Promise<Attempt | undefined>} Nothing while it waits for a reply.
 */
export async function attemptPlain(task, row, source) {
  const prompt = task.plainPrompt(row.input);
  const reply = await source.ask(prompt);
  if (!reply) return undefined;
  const answer = reply.refused ? undefined : task.readPlain(reply.text, row.input);
  return {
    status: answer === undefined ? "unreadable" : "answered",
    answer: answer ?? reply.text,
    grade: await task.grade(answer ?? task.empty, row),
    usage: await usageOf(prompt, reply),
    remark: reply.refused ? "The model refused." : reply.truncated ? "The reply was cut off." : undefined,
  };
}

/**
 * @param {string} prompt
 * @param {Reply} reply
 * @returns {Promise<Usage>}
 */
async function usageOf(prompt, { text, usage }) {
  return {
    replies: 1,
    promptTokens: usage?.promptTokens ?? Math.ceil(prompt.length / 4),
    completionTokens: usage?.completionTokens ?? Math.ceil(text.length / 4),
    cost: 0,
    estimated: usage?.promptTokens === undefined || usage.completionTokens === undefined,
  };
}
