import { useEffect, useState } from "react";
import type { Prices, Usage } from "thoughtgraph";
import type { Attempt } from "../attempt";
import { describeUsage } from "../run/usage";
import type { Plan } from "./draft";
import { totalOf } from "./format";

const DEBOUNCE_MS = 250;
/** An estimate is a dry run, so a few problems stand for all. */
const SAMPLE = 3;

export function Estimate({ plan, prices }: { plan: Plan; prices?: Prices }) {
  const [made, setMade] = useState<{ plan: Plan; estimates: Attempt<Usage>[] }>();
  const sampled = Math.min(SAMPLE, plan.problems.length);

  useEffect(() => {
    const jobs = plan.problems
      .slice(0, SAMPLE)
      .flatMap(({ task, input, options }) => plan.methods.map((method) => ({ task, input, options, method })));
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      const estimates: Attempt<Usage>[] = [];
      worker = new Worker(new URL("../run/estimate.worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => {
        if (estimates.push(data) < jobs.length) return;
        setMade({ plan, estimates });
        worker?.terminate();
      };
      worker.onerror = () => setMade({ plan, estimates: [{ ok: false, message: "No estimate could be made." }] });
      for (const job of jobs) worker.postMessage(job);
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [plan]);

  if (made?.plan !== plan) return "Estimating…";
  const usages: Usage[] = [];
  for (const estimate of made.estimates) {
    if (!estimate.ok) return estimate.message;
    const { promptTokens, completionTokens } = estimate.value;
    const cost = prices ? (promptTokens * prices.prompt + completionTokens * prices.completion) / 1e6 : 0;
    usages.push({ ...estimate.value, cost, estimated: true });
  }
  return `${describeUsage(totalOf(usages, plan.problems.length / sampled))}, if the model makes no mistakes.`;
}
