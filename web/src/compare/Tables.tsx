import { type ReactNode, useState } from "react";
import type { Usage } from "thoughtgraph";
import type { ComparisonRow, MethodSummary } from "thoughtgraph/compare";
import { describeCost, tokensOf } from "../usage";
import { colorOf } from "./colors";
import { decimal } from "./format";

/** For a table in which some cost is known. */
function costText(cost: number | null, usage: Usage): string {
  if (cost === null) return "–";
  return usage.cost === 0 && usage.replies > 0 ? "unknown" : describeCost({ cost, unpriced: usage.unpriced });
}

function Table({ label, columns, children }: { label: string; columns: (string | false)[]; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard
    <section className="compare-table" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(
              (column) =>
                column && (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ),
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

export function SummaryTable({ summary, inDollars }: { summary: MethodSummary[]; inDollars: boolean }) {
  return (
    <Table
      label="Methods compared"
      columns={[
        "Method",
        "Solved",
        "Incomplete",
        "Failed",
        "Mean error",
        "Median error",
        "Mean tokens",
        inDollars && "Mean cost",
      ]}
    >
      {summary.map((each, index) => (
        <tr key={each.method}>
          <th scope="row">
            <span className="compare-swatch" style={{ background: colorOf(index) }} />
            {each.method}
          </th>
          <td>
            {each.solved} of {each.runs}
          </td>
          <td className={each.incomplete > 0 ? "compare-failed" : undefined}>{each.incomplete}</td>
          <td className={each.failed > 0 ? "compare-failed" : undefined}>{each.failed}</td>
          <td>{decimal(each.meanError, 1)}</td>
          <td>{decimal(each.medianError, 1)}</td>
          <td>{decimal(each.meanTokens)}</td>
          {inDollars && <td>{costText(each.meanCost, each.usage)}</td>}
        </tr>
      ))}
    </Table>
  );
}

const MOST_ROWS = 1000;

export function RunsTable({ rows, inDollars }: { rows: ComparisonRow[]; inDollars: boolean }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Every run</summary>
      {isOpen && (
        <Table
          label="Every run"
          columns={["Problem", "Method", "Status", "Error", "Replies", "Tokens", inDollars && "Cost"]}
        >
          {rows.slice(0, MOST_ROWS).map(({ problem, method, status, message, error, usage }) => (
            <tr key={`${method} ${problem}`}>
              <th scope="row">{problem}</th>
              <td>{method}</td>
              <td title={message} className={status === "failed" ? "compare-failed" : undefined}>
                {status}
              </td>
              <td>{decimal(error)}</td>
              <td>{decimal(usage.replies)}</td>
              <td>{decimal(tokensOf(usage))}</td>
              {inDollars && <td>{costText(usage.cost, usage)}</td>}
            </tr>
          ))}
        </Table>
      )}
      {rows.length > MOST_ROWS && <p className="hint">These are the first {decimal(MOST_ROWS)}. The CSV has all.</p>}
    </details>
  );
}
