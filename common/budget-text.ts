// From a budget as people type it to a Budget, and back.
import type { Budget } from "thoughtgraph";
import { readCount, readDollars } from "./amount.js";
import type { Attempt } from "./attempt.js";

export const UNITS = { none: "no limit", replies: "replies", tokens: "tokens", cost: "dollars" };
export type Unit = keyof typeof UNITS;

export interface BudgetText {
  amount: string;
  unit: Unit;
}

const WORDS = { cost: /\$|usd|dollar/i, tokens: /tokens?\s*$/i, replies: /repl(y|ies)\s*$/i };
const LIMITS = ["cost", "tokens", "replies"] as const;

export function textOf(budget: Budget): BudgetText {
  const unit = LIMITS.find((each) => budget[each] !== undefined);
  return unit ? { amount: String(budget[unit]), unit } : { amount: "", unit: "none" };
}

/** An amount that names its unit, such as "$5", picks it. */
export function unitOf(amount: string, chosen: Unit): Unit {
  return LIMITS.find((each) => WORDS[each].test(amount)) ?? (chosen === "none" ? "replies" : chosen);
}

export function readBudget({ amount, unit }: BudgetText): Attempt<Budget> {
  if (unit === "none") return { ok: true, value: {} };
  if (!amount.trim()) return { ok: false, message: `Enter a number of ${UNITS[unit]}, or choose “${UNITS.none}”.` };
  const read = unit === "cost" ? readDollars(amount) : readCount(amount.replace(WORDS[unit], ""));
  return read.ok ? { ok: true, value: { [unit]: read.value } } : read;
}

/** Such as "20 replies", "$0.02" or "no limit". */
export function describeBudget(budget: Budget): string {
  const { amount, unit } = textOf(budget);
  return unit === "cost" ? `$${amount}` : `${amount} ${UNITS[unit]}`.trim();
}
