// The form's budget, which a new run starts with. The tab keeps it across a reload.
import type { Budget } from "thoughtgraph";
import { budgetFrom, NOTHING_TO_SPEND } from "../store/about";
import { recall, remember } from "../store/tab";

const KEY = "budget";

export function nextBudget(): Budget {
  return budgetFrom(recall(KEY) ?? {});
}

/** With no budget, for a field that cannot be read: that must not come back as no limit. */
export function rememberNextBudget(budget: Budget | undefined): void {
  remember(KEY, budget ?? NOTHING_TO_SPEND);
}
