import type { Budget } from "../budget.js";
import { costOf, type Prices } from "../prices.js";
import type { Trial } from "./trial.js";

/** @internal */
export type Spent = Required<Budget>;

/**
 * Replies that have no cost count at today's prices.
 * @internal
 */
export function spentBy(trials: Trial[], prices: Prices | undefined): Spent {
  const spent = { replies: 0, tokens: 0, cost: 0 };
  for (const trial of trials) {
    const { row, unpricedTokens } = trial.outcome();
    const { usage } = row;
    const unpriced = unpricedTokens ?? (usage.cost === 0 || usage.unpriced ? usage : undefined);
    spent.replies += usage.replies;
    spent.tokens += usage.promptTokens + usage.completionTokens;
    spent.cost += usage.cost + (unpriced ? costOf(unpriced, prices) : 0);
  }
  return spent;
}

/**
 * What is left of a budget, where `spent` counts from `before` on.
 * @internal
 */
export function budgetLeft(budget: Budget, spent: Spent, before?: Spent): Budget {
  const left = (key: keyof Budget) => {
    const limit = budget[key];
    return limit && Math.max(0, limit - (spent[key] - (before?.[key] ?? 0)));
  };
  return { replies: left("replies"), tokens: left("tokens"), cost: left("cost") };
}
