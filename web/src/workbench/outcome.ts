import type { Note, State } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { scoreText } from "../graph/names";
import type { Outcome } from "./steps";
import { partName, type Task, textOf } from "./tasks";

export function isFailure(note: Note): boolean {
  return note.code === "no_answer" || note.code === "truncated";
}

/** What a state holds: its answer or, until it has one, its share of the input. */
export function gistOf(task: Task, state: State): string {
  return textOf(state.current) || (task.shareKey ? textOf(state[task.shareKey]) : "");
}

export function resultOf(outcome: Outcome): State[] | boolean | number[] {
  if (outcome.kind === "states") return outcome.states;
  return outcome.kind === "verdict" ? outcome.valid : outcome.scores;
}

export function describe(task: Task, outcome: Outcome): string {
  if (outcome.kind === "verdict") return outcome.valid ? "Valid" : "Not valid";
  if (outcome.kind === "scores") return outcome.scores.map(scoreText).join(", ");
  const lines = outcome.states.map((state) =>
    [outcome.states.length > 1 && partName(state), gistOf(task, state)].filter(Boolean).join(": "),
  );
  return lines.join("\n") || "No states";
}

/** Whether two outcomes differ in more than the spelling of a list or dictionary. */
export function differ(a: Outcome, b: Outcome): boolean {
  const respell = (_key: string, value: unknown): unknown => {
    if (typeof value !== "string") return value;
    const parsed = attempt(() => JSON.stringify(JSON.parse(value)));
    return parsed.ok ? parsed.value : value;
  };
  return JSON.stringify(a, respell) !== JSON.stringify(b, respell);
}
