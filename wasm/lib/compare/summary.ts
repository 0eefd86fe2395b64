import type { Usage } from "../problems.js";
import type { ComparisonRow, MethodSummary } from "./types.js";

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]): number | null => (values.length > 0 ? sum(values) / values.length : null);

function median(values: number[]): number | null {
  const sorted = [...values].sort((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

/** @internal */
export function totalUsage(usages: Usage[]): Usage {
  const total = (key: Exclude<keyof Usage, "estimated" | "unpriced">) => sum(usages.map((usage) => usage[key]));
  // A usage with no cost at all has no `unpriced`, but its replies are just that beside one that has a cost.
  const unpriced = sum(usages.map((usage) => usage.unpriced ?? (usage.cost > 0 ? 0 : usage.replies)));
  return {
    replies: total("replies"),
    promptTokens: total("promptTokens"),
    completionTokens: total("completionTokens"),
    cost: total("cost"),
    ...(usages.some((usage) => usage.estimated) && { estimated: true }),
    ...(unpriced > 0 && unpriced < total("replies") && { unpriced }),
  };
}

/** @internal */
export function summarize(method: string, allRows: ComparisonRow[]): MethodSummary {
  const rows = allRows.filter((row) => row.method === method);
  const ended = rows.filter((row) => row.status !== "waiting");
  const errors = ended.flatMap((row) => row.error ?? []);
  return {
    method,
    runs: ended.length,
    solved: ended.filter((row) => row.solved).length,
    incomplete: ended.filter((row) => row.status === "incomplete").length,
    failed: ended.filter((row) => row.status === "failed").length,
    waiting: rows.length - ended.length,
    meanError: mean(errors),
    medianError: median(errors),
    meanTokens: mean(ended.map(({ usage }) => usage.promptTokens + usage.completionTokens)),
    meanCost: mean(ended.map(({ usage }) => usage.cost)),
    usage: totalUsage(rows.map((row) => row.usage)),
  };
}
