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
  const parts = [];
  for (const input of task.plainParts?.(row.input) ?? [row.input]) {
    const prompt = task.plainPrompt(input);
    const reply = await source.ask(prompt);
    parts.push(reply && { prompt, reply, answer: reply.refused ? undefined : task.readPlain(reply.text, input) });
  }
  if (!parts.every((part) => part !== undefined)) return undefined;
  const unread = parts.find(({ answer }) => answer === undefined);
  const answer = task.plainParts ? parts.flatMap((part) => part.answer ?? [{}]) : parts[0].answer;
  const replies = parts.map(({ reply }) => reply);
  const cut = replies.some(({ truncated }) => truncated) ? "The reply was cut off." : undefined;
  return {
    status: unread ? "unreadable" : "answered",
    answer: answer ?? replies[0].text,
    grade: await task.grade(answer ?? task.empty, row),
    usage: usageOf(parts),
    remark: replies.some(({ refused }) => refused) ? "The model refused." : cut,
  };
}

/**
 * @param {{ prompt: string, reply: Reply }[]} exchanges
 * @returns {Usage}
 */
function usageOf(exchanges) {
  const total = { replies: exchanges.length, promptTokens: 0, completionTokens: 0, cost: 0, estimated: false };
  for (const { prompt, reply } of exchanges) {
    total.promptTokens += reply.usage?.promptTokens ?? Math.ceil(prompt.length / 4);
    total.completionTokens += reply.usage?.completionTokens ?? Math.ceil(reply.text.length / 4);
    total.estimated ||= reply.usage?.promptTokens === undefined || reply.usage.completionTokens === undefined;
  }
  return total;
}
