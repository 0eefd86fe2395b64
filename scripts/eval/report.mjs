/** @import { Attempt } from "./attempts.mjs" */
/** @import { Task } from "./task.mjs" */

const longestDetail = 400;

/**
 * @param {Task} task
 * @param {string} id The row's.
 * @param {string} approach A method, or "plain".
 * @param {Attempt | undefined} attempt
 */
export function rowLine(task, id, approach, attempt) {
  const start = `row ${id.padEnd(3)} ${approach.padEnd(5)}`;
  if (!attempt) return `${start} waiting`;
  const { status, grade, usage, remark } = attempt;
  const figures = `${task.figure} ${grade.errors}, replies ${usage.replies}, tokens ${usage.promptTokens}+${usage.completionTokens}`;
  const details = [...grade.faults, ...(remark ? [remark] : [])].map(shortened);
  return [`${start} ${status.padEnd(10)} ${figures}`, ...details].join(" | ");
}

/** @param {string} text */
function shortened(text) {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ");
  return line.length > longestDetail ? `${line.slice(0, longestDetail)}…` : line;
}

/**
 * A column for each approach, over the same rows.
 * @param {Task} task
 * @param {Map<string, Attempt[]>} attempts By approach.
 */
export function summary(task, attempts) {
  const all = [...attempts.values()].flat();
  const kinds = new Set(all.flatMap(({ grade }) => Object.keys(grade.kinds ?? {})));
  const counts = new Set(all.flatMap(({ grade }) => Object.keys(grade.counts ?? {})));
  const columns = [...attempts].map(([approach, each]) => column(task, [...kinds], [...counts], approach, each));
  const lines = Object.keys(columns[0])
    .filter((label) => columns.some((cells) => cells[label] !== undefined))
    .map((label) => label.padEnd(26) + columns.map((cells) => String(cells[label] ?? "-").padStart(14)).join(""));
  lines.push("", `${task.figure}: ${task.meaning}.`);
  if (all.some(({ status }) => status === "unreadable"))
    lines.push("An unreadable reply is graded as an empty answer.");
  if (all.some(({ usage }) => usage.estimated)) lines.push("~ Tokens are estimated where a reply came with no count.");
  return lines.join("\n");
}

/**
 * @param {Task} task
 * @param {string[]} kinds
 * @param {string[]} counts
 * @param {string} approach
 * @param {Attempt[]} attempts
 * @returns {Record<string, string | number | undefined>}
 */
function column(task, kinds, counts, approach, attempts) {
  /** @param {(attempt: Attempt) => number | boolean | undefined} amount */
  const total = (amount) => attempts.reduce((sum, attempt) => sum + Number(amount(attempt) ?? 0), 0);
  /** @param {(attempt: Attempt) => number | undefined} amount */
  const totalIfAny = (amount) => (attempts.some((each) => amount(each) !== undefined) ? total(amount) : undefined);
  /** @param {Attempt["status"]} wanted */
  const ended = (wanted) => attempts.filter(({ status }) => status === wanted);
  const errors = total(({ grade }) => grade.errors);
  const outOf = total(({ grade }) => grade.outOf);
  const about = total(({ usage }) => usage.estimated) > 0 ? "~" : "";
  const isRun = approach !== "plain";
  const byKind = Object.fromEntries(kinds.map((kind) => [kind, total(({ grade }) => grade.kinds?.[kind])]));
  const scores = Object.entries(task.scores?.({ errors, outOf, kinds: byKind }) ?? {});
  return {
    "": approach,
    rows: attempts.length,
    "right answers": total(({ grade }) => grade.errors === 0),
    [task.figure]: errors,
    ...Object.fromEntries(kinds.map((kind) => [`  ${kind}`, totalIfAny(({ grade }) => grade.kinds?.[kind])])),
    [`  share of ${outOf} ${task.unit}`]: outOf > 0 ? `${((100 * errors) / outOf).toFixed(1)}%` : undefined,
    ...Object.fromEntries(scores.map(([name, score]) => [name, Number.isNaN(score) ? undefined : score.toFixed(3)])),
    ...Object.fromEntries(counts.map((name) => [name, totalIfAny(({ grade }) => grade.counts?.[name])])),
    "ended done": isRun ? ended("done").length : undefined,
    "wrong but done": isRun ? ended("done").filter(({ grade }) => grade.errors > 0).length : undefined,
    "right but incomplete": isRun ? ended("incomplete").filter(({ grade }) => grade.errors === 0).length : undefined,
    "unreadable replies": isRun ? undefined : ended("unreadable").length,
    replies: total(({ usage }) => usage.replies),
    "prompt tokens": about + total(({ usage }) => usage.promptTokens),
    "completion tokens": about + total(({ usage }) => usage.completionTokens),
  };
}
