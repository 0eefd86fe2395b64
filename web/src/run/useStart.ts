import { useRef, useState } from "react";
import type { Budget } from "thoughtgraph";
import { modelChoice } from "../models/choice";
import { learnContext } from "../models/context";
import type { ModelChoice } from "../models/source";
import type { RunLabels } from "../store/about";
import type { NamedProblem } from "./examples";
import { Session } from "./session";
import { sourceOf } from "./source";
import { mayLeaveRun, openSession, stage } from "./stage";
import { titleOf } from "./title";

/** Gives a problem that fits a model's context. Unless it `needsContext`, the model is not asked. */
export interface Plan {
  needsContext: boolean;
  problemFor(contextTokens?: number): NamedProblem & Pick<RunLabels, "trialOf">;
}

/** Starts one run at a time. `start` says whether it did, and rejects if the problem is refused. */
export function useStart() {
  const [starting, setStarting] = useState(false);
  const busy = useRef<AbortController>(undefined);

  async function start({ needsContext, problemFor }: Plan, by: ModelChoice, budget: Budget): Promise<boolean> {
    if (busy.current || !mayLeaveRun()) return false;
    busy.current = new AbortController();
    const { signal } = busy.current;
    setStarting(true);
    try {
      openSession()?.pause();
      const named = problemFor(by.contextTokens ?? (needsContext ? await learnContext(by, signal) : undefined));
      if (signal.aborted) return false;
      const { problem, documentNames, columnOrder, trialOf } = named;
      const title = (trialOf ? "Trial: " : "") + titleOf(named);
      const labels = { title, documentNames, columnOrder, trialOf, sources: [], simulated: false, budget };
      const session = await Session.open({ problem, labels });
      void stage({ session });
      // If the user has cancelled or changed the settings meanwhile, the run waits for Resume.
      const source = modelChoice.get() === by && !signal.aborted && sourceOf(by);
      if (source) session.resume(source);
      return true;
    } finally {
      busy.current = undefined;
      setStarting(false);
    }
  }

  return { starting, start, cancel: () => busy.current?.abort() };
}
