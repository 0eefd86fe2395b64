import type { Usage } from "thoughtgraph";

export function decimal(value: number | null, digits = 0): string {
  return value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? "–";
}

export function dollars(value: number | null): string {
  if (value === null) return "–";
  return `$${value >= 1 ? decimal(value, 2) : value.toLocaleString("en", { maximumSignificantDigits: 2 })}`;
}

export function tokensOf(usage: Usage): number {
  return usage.promptTokens + usage.completionTokens;
}

/** The sum of the usages, each taken `times` times. */
export function totalOf(usages: Usage[], times = 1): Usage {
  const total = (key: Exclude<keyof Usage, "estimated">) => times * usages.reduce((sum, usage) => sum + usage[key], 0);
  return {
    replies: Math.round(total("replies")),
    promptTokens: total("promptTokens"),
    completionTokens: total("completionTokens"),
    cost: total("cost"),
    estimated: usages.some(({ estimated }) => estimated),
  };
}
