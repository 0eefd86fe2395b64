import type { AnyProblem, TaskDescription } from "thoughtgraph";
import { EXAMPLE_DEFINITION, OWN_TASK } from "./own-task";

export interface NamedProblem {
  problem: AnyProblem;
  /** For documents that are plain strings, as in the first release's runs and links. */
  documentNames?: string[];
  /** The names of its rows' columns, or of its fields, where an object would not keep their order. */
  columnOrder?: string[];
}

export interface Example extends NamedProblem {
  title: string;
}

export function examplesOf({ name, examples, suggestedMethod }: TaskDescription): [Example, ...Example[]] {
  const task = name === OWN_TASK ? { task: EXAMPLE_DEFINITION.name, definition: EXAMPLE_DEFINITION } : { task: name };
  const [first, ...rest] = examples.map(({ title, documentNames, ...problem }) => ({
    title,
    documentNames,
    problem: { ...task, method: suggestedMethod, ...problem },
  }));
  if (!first) throw new Error(`The task “${name}” has no example.`);
  return [first, ...rest];
}
