import type { AnyProblem, TaskDescription } from "thoughtgraph";
import { EXAMPLE_DEFINITION, OWN_TASK } from "./own-task";

/** A problem, with the names by which the page shows its documents. */
export interface NamedProblem {
  problem: AnyProblem;
  documentNames?: string[];
}

export interface Example extends NamedProblem {
  title: string;
}

export function examplesOf({ name, examples }: TaskDescription): [Example, ...Example[]] {
  const task = name === OWN_TASK ? { task: EXAMPLE_DEFINITION.name, definition: EXAMPLE_DEFINITION } : { task: name };
  const [first, ...rest] = examples.map(({ title, documentNames, ...problem }) => ({
    title,
    documentNames,
    problem: { ...task, ...problem },
  }));
  if (!first) throw new Error(`The task “${name}” has no example.`);
  return [first, ...rest];
}
