import type { AnyProblem, InputKind, Item } from "thoughtgraph";
import { descriptionOf } from "../tasks";

/** A view finds what the answer was made from by its kind, so that it serves any task. */
export function inputOfKind<Value>(problem: AnyProblem, kind: InputKind): Value | undefined {
  const input = descriptionOf(problem)?.inputs.find((each) => each.kind === kind);
  return input && (problem.input as Record<string, Value>)[input.name];
}

export function itemsOf(problem: AnyProblem): Item[] {
  return inputOfKind<Item[]>(problem, "rows") ?? inputOfKind<Item[]>(problem, "items") ?? [];
}

/** A ranking of plain texts is a list. */
export function isShownAsTable(problem: AnyProblem): boolean {
  const kind = descriptionOf(problem)?.answer;
  if (kind === "ranking") return itemsOf(problem).some((item) => typeof item !== "string");
  return kind === "table" || kind === "labels";
}
