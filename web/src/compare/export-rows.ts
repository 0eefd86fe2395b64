import type { Rows } from "thoughtgraph/files";
import type { Shown } from "./state";

const HEADER =
  "model task problem method status error solved replies prompt_tokens completion_tokens cost message unpriced_replies";

/** A row for each run. A cost that is not known at all is left empty. */
export function exportRowsOf({ about, task, table }: Shown): Rows {
  const isFree = about.prices?.prompt === 0 && about.prices.completion === 0;
  const rows = table.rows.map(({ problem, method, status, error, solved, usage, message }) => {
    const isKnown = usage.cost > 0 || isFree || (usage.replies === 0 && about.prices);
    // Sums of floating-point numbers end in noise, such as 0.023999999999999997.
    const cost = isKnown ? Number(usage.cost.toPrecision(12)) : null;
    return [
      ...[about.model.label, task, problem, method, status, error, solved],
      ...[usage.replies, usage.promptTokens, usage.completionTokens, cost, message],
      usage.unpriced ?? (isKnown ? 0 : usage.replies),
    ];
  });
  return { columns: HEADER.split(" "), rows };
}
