import { lazy, Suspense } from "react";
import type { Comparison, ComparisonRow } from "thoughtgraph/compare";
import { download, toCsv } from "../export";
import { useModelChoice } from "../models/ModelPicker";
import { Pausing } from "../models/Pausing";
import { ProviderWarning } from "../models/ProviderWarning";
import { useObservable } from "../observable";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { plural } from "../ui/plural";
import { describeUsage, totalOf } from "../usage";
import { budgetFault, comparedTask, draft } from "./draft";
import type { Experiment } from "./kept";
import { pause, resume, session, stopNow } from "./session";
import { RunsTable, SummaryTable } from "./Tables";

const Chart = lazy(() => import("./Chart"));

interface Props {
  experiment: Experiment;
  comparison: Comparison;
}

function downloadRows({ experiment, comparison }: Props): void {
  const header = "model task problem method status error solved replies prompt_tokens completion_tokens cost message";
  const rows = comparison.rows.map(({ problem, method, status, error, solved, usage, message }) => [
    ...[experiment.model.label, experiment.problems[0]?.task, problem, method, status, error, solved],
    ...[
      usage.replies,
      usage.promptTokens,
      usage.completionTokens,
      usage.cost || experiment.prices ? usage.cost : null,
      message,
    ],
  ]);
  download("comparison.csv", toCsv([header.split(" "), ...rows]), "text/csv");
}

function Controls({ experiment, comparison }: Props) {
  const { phase, error } = useObservable(session);
  const isRunning = phase === "running";
  const form = useObservable(draft);
  const choice = useModelChoice();
  const { rows, status } = comparison;
  const ended = rows.filter((row) => row.status !== "waiting").length;
  const canGoOn = status === "waiting" || rows.some((row) => row.status === "failed");
  const isSameModel = choice.kind === experiment.model.kind && choice.label === experiment.model.label;
  const whyNot = isSameModel
    ? (choice.whyNotReady ?? budgetFault(form, experiment.prices))
    : `To go on, pick ${experiment.model.label} again.`;
  const standing = status !== "waiting" ? "Finished" : error ? "Stopped" : "Paused";

  return (
    <div className="compare-progress">
      <div className="row spread">
        <p>
          <strong role="status">{isRunning ? "Running" : phase === "pausing" ? "Pausing" : standing}</strong>{" "}
          <span className="hint">
            {ended} of {plural(rows.length, "run")} · {describeUsage(totalOf(rows.map(({ usage }) => usage)))}
          </span>
        </p>
        {(isRunning || canGoOn) && (
          <div className="row">
            {!isRunning && whyNot && <span className="hint">{whyNot}</span>}
            <button
              type="button"
              disabled={!isRunning && whyNot !== undefined}
              onClick={isRunning ? pause : () => resume(choice, form.budget)}
            >
              {isRunning ? "Pause" : status === "waiting" ? "Resume" : "Retry failed runs"}
            </button>
          </div>
        )}
      </div>
      {status === "waiting" && <progress aria-label="Runs ended" value={ended} max={rows.length} />}
    </div>
  );
}

function Failures({ rows }: { rows: ComparisonRow[] }) {
  const failed = rows.filter(({ status }) => status === "failed");
  if (failed.length === 0) return null;
  return (
    <Notice tone="warning">
      <strong>{plural(failed.length, "run")} failed.</strong> A failed run counts as unsolved, with the error of an
      empty answer.
      {[...new Set(failed.map(({ message }) => message))].slice(0, 3).map((message) => (
        <small key={message}>{message}</small>
      ))}
    </Notice>
  );
}

function Results({ experiment, comparison }: Props) {
  const { rows, summary } = comparison;
  const [problem] = experiment.problems;
  const isSimulated = experiment.model.kind === "demo";
  const inDollars = rows.some(({ usage }) => usage.cost > 0);
  return (
    <>
      {isSimulated && (
        <Notice tone="info">
          <strong>These results are simulated.</strong> They say nothing about a real model. To measure one, pick a
          provider or an in-browser model.
        </Notice>
      )}
      <Failures rows={rows} />
      {problem && rows.some(({ error }) => error !== null) && (
        <figure className="compare-figure">
          <Suspense fallback={<div className="compare-chart" />}>
            <Chart comparison={comparison} inDollars={inDollars} isSimulated={isSimulated} />
          </Suspense>
          <figcaption className="hint">
            Lower left is better. Large dots are a method's means, small dots single runs, and crosses failed runs. The
            error counts {comparedTask(problem.task).comparison.error}; a problem is solved at 0.
          </figcaption>
        </figure>
      )}
      <SummaryTable summary={summary} inDollars={inDollars} />
      <RunsTable rows={rows} inDollars={inDollars} />
    </>
  );
}

export function ResultsPanel() {
  const { phase, experiment, comparison, error, isOverBudget, isUnsaved } = useObservable(session);
  const shown = experiment && comparison && { experiment, comparison };
  const actions = shown && (
    <button type="button" onClick={() => downloadRows(shown)}>
      Download CSV
    </button>
  );
  return (
    <Panel title="Results" actions={actions}>
      {shown && (
        <>
          <div className="row">
            <h3 className="compare-title">{shown.experiment.title}</h3>
            <span className="badge">{shown.experiment.model.label}</span>
          </div>
          <Controls {...shown} />
        </>
      )}
      {phase === "pausing" && <Pausing onStop={stopNow} />}
      {shown && <ProviderWarning />}
      {error && <Notice tone="error">{error}</Notice>}
      {isOverBudget && (
        <Notice tone="warning">The budget does not cover the next request. Resume spends it anew.</Notice>
      )}
      {isUnsaved && (
        <Notice tone="warning">
          The browser's store is full or blocked, so a reload would lose these results. Download the CSV.
        </Notice>
      )}
      {shown && <Results {...shown} />}
      {!shown && phase === "idle" && (
        <p className="empty">
          <strong>Which method is worth its cost?</strong>
          Run several methods on the same problems, and see their errors against the tokens that they use. This is the
          paper's experiment, on your own model.
        </p>
      )}
    </Panel>
  );
}
