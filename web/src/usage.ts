import { costOf, type Prices, type Usage } from "thoughtgraph";
import { plural } from "./ui/plural";

const PLAIN = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/** Such as "31 replies · 12,400 tokens · $0.012". */
export function describeUsage(usage: Usage): string {
  const { replies, cost, estimated, unpriced } = usage;
  const tokens = tokensOf(usage);
  const rounded = Number(tokens.toPrecision(2));
  return [
    plural(replies, "reply", "replies"),
    estimated ? `about ${(rounded >= 1e5 ? COMPACT : PLAIN).format(rounded)} tokens` : plural(tokens, "token"),
    unpriced
      ? `${describeCost(usage)} (cost unknown for ${plural(unpriced, "reply", "replies")})`
      : cost > 0 && dollars(cost),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Such as "$0.012", or "at least $0.012" if some replies have no known cost. */
export function describeCost({ cost, unpriced }: Pick<Usage, "cost" | "unpriced">): string {
  return `${unpriced ? "at least " : ""}${dollars(cost)}`;
}

export function tokensOf(usage: Usage): number {
  return usage.promptTokens + usage.completionTokens;
}

/** The sum of the usages, each taken `times` times. */
export function totalOf(usages: Usage[], times = 1): Usage {
  const total = (key: Exclude<keyof Usage, "estimated" | "unpriced">) =>
    times * usages.reduce((sum, usage) => sum + usage[key], 0);
  // A usage with no cost at all does not count its unpriced replies, but beside one with a cost they matter.
  const unpriced = usages.reduce((sum, usage) => sum + (usage.unpriced ?? (usage.cost > 0 ? 0 : usage.replies)), 0);
  const isPartlyKnown = unpriced > 0 && usages.some((usage) => usage.cost > 0 || usage.unpriced);
  return {
    replies: Math.round(total("replies")),
    promptTokens: total("promptTokens"),
    completionTokens: total("completionTokens"),
    cost: total("cost"),
    estimated: usages.some(({ estimated }) => estimated),
    ...(isPartlyKnown && { unpriced: Math.round(times * unpriced) }),
  };
}

export function priced(usage: Usage, prices: Prices | undefined): Usage {
  return { ...usage, unpriced: undefined, cost: prices ? costOf(usage, prices) : 0 };
}

export function dollars(value: number | null): string {
  if (value === null) return "–";
  const digits = value >= 1 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 2 };
  return `$${value.toLocaleString("en", digits)}`;
}
