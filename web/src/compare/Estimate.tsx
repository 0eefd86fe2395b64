import { useMemo } from "react";
import type { AnyProblem, Prices } from "thoughtgraph";
import { useEstimate } from "../estimate/useEstimate";
import { inFormWords } from "../run/form-words";
import { describeUsage, priced, totalOf } from "../usage";
import { comparedTask, type Plan } from "./draft";

/** An estimate is a dry run, so a few problems stand for all. */
const SAMPLE = 3;

export function Estimate({ plan: { problems, methods }, prices }: { plan: Plan; prices?: Prices }) {
  const runs = useMemo(
    () =>
      problems
        .slice(0, SAMPLE)
        .flatMap(({ task, input, options }) =>
          methods.map((method) => ({ task, input, options, method }) as AnyProblem),
        ),
    [problems, methods],
  );
  const estimate = useEstimate(runs);
  if (!estimate) return "Estimating…";
  if (!estimate.ok) return inFormWords(estimate.message, comparedTask(problems[0]?.task ?? ""));
  const total = totalOf([estimate.value], problems.length / Math.min(SAMPLE, problems.length));
  return `${describeUsage({ ...priced(total, prices), estimated: true })}, if the model makes no mistakes.`;
}
