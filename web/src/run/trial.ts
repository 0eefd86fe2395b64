// A trial is a run on the first few documents or rows, to see whether the form asks the right thing.
import type { AnyProblem, InputKind } from "thoughtgraph";
import { descriptionOf } from "../tasks";
import { plural } from "../ui/plural";
import type { NamedProblem } from "./examples";
import { sortedJson } from "./inputs/fields";

const FIRST_FEW: Partial<Record<InputKind, number>> = { documents: 3, rows: 20 };

export interface Trial extends NamedProblem {
  size: number;
  /** How many the whole problem has. */
  trialOf: number;
}

/** The input that a trial shortens. */
function listIn(problem: AnyProblem) {
  const input = descriptionOf(problem)?.inputs.find(({ kind }) => FIRST_FEW[kind]);
  const list: unknown = input && Object(problem.input)[input.name];
  return input && Array.isArray(list) ? { ...input, list } : undefined;
}

/** Nothing if the problem is no larger than its trial would be. */
export function trialFor(named: NamedProblem): Trial | undefined {
  const input = listIn(named.problem);
  const size = input && FIRST_FEW[input.kind];
  if (!size || input.list.length <= size) return undefined;
  const shortened = { ...Object(named.problem.input), [input.name]: input.list.slice(0, size) };
  return { ...named, problem: { ...named.problem, input: shortened }, size, trialOf: input.list.length };
}

/** Such as "the first 20 of 3,080 items". */
export function describeTrial(problem: AnyProblem, trialOf: number): string {
  const input = listIn(problem);
  return `the first ${input?.list.length ?? "few"} of ${plural(trialOf, input?.unit ?? "item")}`;
}

/** Whether a run's problem is this trial. The size of the context comes from the model, and may differ. */
export function isSameTrial(trial: Trial, problem: AnyProblem, trialOf: number): boolean {
  const essence = ({ task, input, method, options }: AnyProblem) =>
    sortedJson({ task, input, method, options: { ...options, contextTokens: undefined } });
  return trial.trialOf === trialOf && essence(trial.problem) === essence(problem);
}
