// The form's budget, which a new run starts with. The tab keeps it across a reload.
import { useEffect, useState } from "react";
import type { Budget } from "thoughtgraph";
import { budgetFrom, NOTHING_TO_SPEND } from "../store/about";
import { recall, remember } from "../store/tab";

const KEY = "budget";

export function nextBudget(): Budget {
  return budgetFrom(recall(KEY) ?? {});
}

export interface NextBudget {
  budget: Budget;
  /** Why its field cannot be used. */
  fault?: string;
  set(budget: Budget): void;
  setFault(fault: string | undefined): void;
}

export function useNextBudget(hasPrices: boolean): NextBudget {
  const [budget, set] = useState(nextBudget);
  const [fault, setFault] = useState<string>();
  const lacksPrices = budget.cost !== undefined && !hasPrices;
  // A field that cannot be read must not come back as no limit.
  useEffect(() => void remember(KEY, fault && !lacksPrices ? NOTHING_TO_SPEND : budget), [budget, fault, lacksPrices]);
  return { budget, fault, set, setFault };
}
