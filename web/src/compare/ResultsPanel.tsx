import { lazy, Suspense } from "react";
import type { ComparisonRow } from "thoughtgraph/compare";
import { Downloads } from "../export/Downloads";
import { downloadCsv, downloadExcel } from "../export/office";
import { useObservable } from "../observable";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { plural } from "../ui/plural";
import { totalOf } from "../usage";
import { Controls } from "./Controls";
import { comparedTask } from "./draft";
import { exportRowsOf } from "./export-rows";
import { Notices } from "./Notices";
import { session } from "./session";
import type { Shown } from "./state";
import { RunsTable, SummaryTable } from "./Tables";

const Chart = lazy(() => import("./Chart"));

const SETBACKS = {
  failed: { verb: "failed", meaning: "A failed run counts as unsolved, with the error of an empty answer." },
  incomplete: {
    verb: "ended incomplete",
    meaning: "The model's replies could not be read, or did not pass a check. Such a run is graded on what it had.",
  },
};

/** Compare shows no graph, so the id of a step would mean nothing. */
const withoutStepId = (message: string) => message.replace(/^No reply for "[^"]*"/, "No reply for a step");

function Setbacks({ rows, status }: { rows: ComparisonRow[]; status: keyof typeof SETBACKS }) {
  const affected = rows.filter((row) => row.status === status);
  if (affected.length === 0) return null;
  const { verb, meaning } = SETBACKS[status];
  return (
    <Notice tone="warning">
      <strong>
        {plural(affected.length, "run")} {verb}.
      </strong>{" "}
      {meaning}
      {[...new Set(affected.flatMap(({ message }) => (message ? withoutStepId(message) : [])))]
        .slice(0, 3)
        .map((message) => (
          <small key={message}>{message}</small>
        ))}
    </Notice>
  );
}

function Results({ about, task, table }: Shown) {
  const { rows, summary } = table;
  const isSimulated = about.model.kind === "demo";
  const { cost, unpriced } = totalOf(rows.map(({ usage }) => usage));
  const inDollars = cost > 0;
  return (
    <>
      {isSimulated && (
        <Notice tone="info">
          <strong>These results are simulated.</strong> They say nothing about a real model. To measure one, pick a
          provider or an in-browser model.
        </Notice>
      )}
      <Setbacks rows={rows} status="failed" />
      <Setbacks rows={rows} status="incomplete" />
      {rows.some(({ error }) => error !== null) && (
        <figure className="compare-figure">
          <Suspense fallback={<div className="compare-chart" />}>
            {/* A cost that is partly unknown would make a method look cheap. */}
            <Chart comparison={table} inDollars={inDollars && !unpriced} isSimulated={isSimulated} />
          </Suspense>
          <figcaption className="hint">
            Lower left is better. Large dots are a method's means, small dots single runs, and crosses failed runs. The
            error counts {comparedTask(task).comparison.error}; a problem is solved at 0.
          </figcaption>
        </figure>
      )}
      <SummaryTable summary={summary} inDollars={inDollars} />
      <RunsTable rows={rows} inDollars={inDollars} />
    </>
  );
}

export function ResultsPanel() {
  const { shown, isBusy } = useObservable(session);
  const actions = shown && (
    <Downloads
      files={[
        { format: "Excel", save: () => downloadExcel("comparison", exportRowsOf(shown)) },
        { format: "CSV", save: () => downloadCsv("comparison", exportRowsOf(shown)) },
      ]}
    />
  );
  return (
    <Panel title="Results" actions={actions}>
      {shown && (
        <>
          <div className="row">
            <h3 className="compare-title">{shown.about.title}</h3>
            <span className="badge">{shown.about.model.label}</span>
          </div>
          <Controls {...shown} />
        </>
      )}
      <Notices />
      {shown && <Results {...shown} />}
      {!shown && !isBusy && (
        <p className="empty">
          <strong>Which method is worth its cost?</strong>
          Run several methods on the same problems, and see their errors against the tokens that they use. This is the
          paper's experiment, on your own model.
        </p>
      )}
    </Panel>
  );
}
