import type { Usage } from "thoughtgraph";
import { plural } from "../ui/plural";

const PLAIN = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/** Such as "31 replies · 12,400 tokens · cost 0.012". */
export function describeUsage({ replies, promptTokens, completionTokens, cost, estimated }: Usage): string {
  const tokens = promptTokens + completionTokens;
  const rounded = Number(tokens.toPrecision(2));
  return [
    plural(replies, "reply", "replies"),
    estimated ? `about ${(rounded >= 1e5 ? COMPACT : PLAIN).format(rounded)} tokens` : plural(tokens, "token"),
    cost > 0 && `cost ${cost.toLocaleString("en", { maximumSignificantDigits: 3 })}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
