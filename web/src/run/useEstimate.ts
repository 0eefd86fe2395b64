import { useEffect, useState } from "react";
import type { AnyProblem, Usage } from "thoughtgraph";
import type { Attempt } from "../attempt";

const DEBOUNCE_MS = 250;

/** An estimate is a whole dry run, so it is made in a worker, which is ended if its problem changes meanwhile. */
let idle: Worker | undefined;

/** Nothing while the estimate is being made. */
export function useEstimate(problem: AnyProblem | undefined): Attempt<Usage> | undefined {
  const [made, setMade] = useState<{ problem: AnyProblem; estimate: Attempt<Usage> }>();

  useEffect(() => {
    if (!problem) return;
    let busy: Worker | undefined;
    const timer = setTimeout(() => {
      busy = idle ?? new Worker(new URL("./estimate.worker.ts", import.meta.url), { type: "module" });
      idle = undefined;
      busy.onmessage = ({ data }) => {
        [idle, busy] = [busy, undefined];
        setMade({ problem, estimate: data });
      };
      busy.onerror = () => setMade({ problem, estimate: { ok: false, message: "No estimate could be made." } });
      busy.postMessage(problem);
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      busy?.terminate();
    };
  }, [problem]);

  return made?.problem === problem ? made?.estimate : undefined;
}
