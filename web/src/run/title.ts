import type { InputDescription } from "thoughtgraph";
import { descriptionOf } from "../tasks";
import { plural } from "../ui/plural";
import { shownDocuments } from "./documents";
import type { NamedProblem } from "./examples";

const MOST_NAMED_DOCUMENTS = 3;
const LONGEST_TITLE = 120;

function wordsFor({ name, kind, unit, whenEmpty }: InputDescription, named: NamedProblem): string {
  const documents = kind === "documents" ? shownDocuments(named) : undefined;
  if (documents && documents.length <= MOST_NAMED_DOCUMENTS) return documents.map((each) => each.name).join(", ");
  const value = (named.problem.input as Record<string, unknown>)[name];
  if (!Array.isArray(value)) return String(value ?? whenEmpty);
  return unit ? plural(value.length, unit) : String(value.length);
}

export function titleOf(named: NamedProblem): string {
  const task = descriptionOf(named.problem);
  const title = task?.runTitle.replace(/\{(\w+)\}/g, (blank, name) => {
    const input = task.inputs.find((each) => each.name === name);
    return input ? wordsFor(input, named) : blank;
  });
  return (title ?? named.problem.task).slice(0, LONGEST_TITLE);
}
