import type { Note, Reading, State } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { scoreText } from "../graph/names";
import type { Draft } from "./bench";
import { type Outcome, type Parsed, parseReplies, type Question } from "./steps";
import { partName, type Task, textOf } from "./tasks";

export interface ReadReply extends Parsed {
  reply: Draft;
  isAnswered: boolean;
  /** Any text can be read as a document, so one that is not marked as such may be an error message. */
  isDoubtful: boolean;
}

export function isFailure(note: Note): boolean {
  return note.code === "no_answer" || note.code === "truncated";
}

export function readReply(question: Question, reply: Draft, reading: Reading): ReadReply {
  const parsed = parseReplies(question, [reply.text], reading);
  const { outcome, notes } = parsed;
  const isEmpty = outcome.kind === "states" && outcome.states.length === 0;
  const isDocument = outcome.kind === "states" && "documents" in question.states[0];
  const isDoubtful = isDocument && notes.some(({ code }) => code === "missing_tag");
  // Strict reading takes even a refusal for a document.
  if (isDoubtful && reading === "strict") {
    const tolerant = readReply(question, reply, "tolerant");
    if (!tolerant.isAnswered) return tolerant;
  }
  return {
    ...parsed,
    reply,
    isAnswered: !(reply.truncated || reply.refused || isEmpty || notes.some(isFailure)),
    isDoubtful,
  };
}

/** A ranking's answer is a list of ids. These are its items, if every id names one. */
export function rankedItems({ items, current }: State): string[] | undefined {
  if (!Array.isArray(items)) return undefined;
  const ranked = textOf(current)
    .match(/\d+/g)
    ?.map((id) => items[Number(id) - 1]);
  return ranked?.includes(undefined) ? undefined : ranked?.map(textOf);
}

/** What a state holds: its answer or, until it has one, its share of the input. */
export function gistOf(task: Task, state: State): string {
  const answer = rankedItems(state)?.join(" > ") ?? textOf(state.current);
  return answer || (task.shareKey ? textOf(state[task.shareKey]) : "");
}

export function resultOf(outcome: Outcome): State[] | boolean | number[] {
  if (outcome.kind === "states") return outcome.states;
  return outcome.kind === "verdict" ? outcome.valid : outcome.scores;
}

export function ratingText(score: number): string {
  return `${scoreText(score)} of 10`;
}

export function verdictText(answered: ReadReply[]): string {
  const yes = answered.filter(({ outcome }) => outcome.kind === "verdict" && outcome.valid).length;
  const no = answered.length - yes;
  const verdict = yes === no ? "Undecided" : yes > no ? "Valid" : "Not valid";
  return yes > 0 && no > 0 ? `${verdict}: ${yes} yes, ${no} no` : verdict;
}

export function describe(task: Task, read: ReadReply): string {
  const { outcome } = read;
  if (!read.isAnswered) return "No answer";
  if (outcome.kind === "verdict") return verdictText([read]);
  if (outcome.kind === "scores") return outcome.scores.map(ratingText).join(", ");
  const lines = outcome.states.map((state) =>
    [outcome.states.length > 1 && partName(state), gistOf(task, state)].filter(Boolean).join(": "),
  );
  return lines.join("\n");
}

/** Whether two readings of a reply differ in more than the spelling of a list or dictionary. */
export function differ(a: ReadReply, b: ReadReply): boolean {
  if (!a.isAnswered || !b.isAnswered) return a.isAnswered !== b.isAnswered;
  const respell = (_key: string, value: unknown): unknown => {
    if (typeof value !== "string") return value;
    const parsed = attempt(() => JSON.stringify(JSON.parse(value)));
    return parsed.ok ? parsed.value : value;
  };
  return JSON.stringify(a.outcome, respell) !== JSON.stringify(b.outcome, respell);
}
