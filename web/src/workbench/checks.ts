// What stands in the way of a step, in the words of the form.
import { type Attempt, attempt } from "../../../common/attempt";
import type { Entry } from "./bench";
import { belongTogether, coveredBy, partsInCommon } from "./carry";
import { promptFor, type Question, STEP_TITLES } from "./steps";
import { documentsOf, partsOf, type Task, textOf } from "./tasks";

const WRONG_COUNT = /^states must hold (.+), not (\d+)$/;
const WRONG_FIELD = /^states?(?:\[(\d+)\])?\.(\w+)(?:\[(\d+)\])?\S* (.+)$/s;
const OTHER_ITEMS = /^states\[(\d+)\] must have the criterion and the items/;

function wordsFor(task: Task, name: string, key: string, item: string | undefined, complaint: string): string {
  if (key === "current" && complaint.startsWith("is empty")) {
    return `${name} has no answer yet. Choose a state that has one in the tray, get one with Generate, or type it into “Current answer”.`;
  }
  const label = task.fields.find((field) => field.key === key)?.label ?? key;
  const field = `${item ? `Entry ${Number(item) + 1} of ` : ""}“${label}” of ${name}`;
  if (complaint.startsWith("is missing")) return `${field} is missing. Add "${key}" in the input's JSON view.`;
  const plain = complaint
    .replace("a list of numbers in a string", "a list of numbers")
    .replace("a string", "text")
    .replace("an array", "a list");
  return `${field} ${plain}.`;
}

/** The library names a fault by its place in the arguments, such as `states[0].current`. */
export function inUsersWords(message: string, { task, step }: Question, inputs: Entry[]): string {
  const nameAt = (index = "0") => inputs[Number(index)]?.name ?? "The state";
  const [, wanted, ticked] = WRONG_COUNT.exec(message) ?? [];
  if (wanted) return `${STEP_TITLES[step]} takes ${wanted}, and you have ticked ${ticked} in the tray.`;
  const [, other] = OTHER_ITEMS.exec(message) ?? [];
  if (other) return `${nameAt(other)} and ${nameAt()} have different items or criteria, so they cannot be merged.`;
  const [, index, key, item, complaint] = WRONG_FIELD.exec(message) ?? [];
  return key && complaint ? wordsFor(task, nameAt(index), key, item, complaint) : message;
}

/** Faults that the library lets through, or finds only once a reply has been paid for. */
function faultOf({ task, step }: Question, inputs: Entry[]): string | undefined {
  for (const { name, state } of inputs) {
    if (task.shareKey && step === "aggregate" && !(task.shareKey in state)) {
      return `Aggregate joins the answers for parts, and ${name} is about the whole input. Split it with a graph method first, or compare whole answers with Score.`;
    }
    const blank = task.fields.find(({ key, required }) => required && /^(\s*|\[\])$/.test(textOf(state[key] ?? 0)));
    if (blank) return `“${blank.label}” of ${name} is empty.`;
    const parts = partsOf(state);
    const index = documentsOf(state).findIndex((text, at) => !text.trim() && (!parts.length || parts.includes(at)));
    if (index >= 0) return `“Document ${index + 1}” of ${name} is empty. Fill it in, or remove it.`;
  }
  return undefined;
}

export function checkedPrompt(question: Question, inputs: Entry[]): Attempt<string> {
  const fault = faultOf(question, inputs);
  if (fault) return { ok: false, message: fault };
  const prompt = attempt(() => promptFor(question));
  return prompt.ok ? prompt : { ok: false, message: inUsersWords(prompt.message, question, inputs) };
}

/** Why a prompt may not be the one that the user means. */
export function cautionsOf({ task, step }: Question, inputs: [Entry, ...Entry[]]): string[] {
  const cautions = inputs.flatMap(({ name, unread = {} }) =>
    Object.keys(unread).map((label) => `“${label}” of ${name} cannot be read, so this prompt lacks your latest edit.`),
  );
  const [first, second] = inputs;
  if (step === "aggregate" && task.shareKey && second) {
    const [twice] = partsInCommon(first, second);
    if (twice) cautions.push(`Both states cover ${twice}, so the result would hold it twice.`);
    else if (!belongTogether(first, second)) cautions.push("These states come from different splits, and may overlap.");
  }
  const method = textOf(first.state.method);
  const keepsToParts = method.startsWith("got") || (method.startsWith("tot") && first.state.current);
  if (step === "generate" && coveredBy(first).length > 0 && !keepsToParts) {
    cautions.push(
      `This method asks about the whole input. Choose a graph method for only ${coveredBy(first).join(", ")}.`,
    );
  }
  return cautions;
}
