import { useEffect, useState } from "react";
import type { AnyProblem, Prices, Usage } from "thoughtgraph";
import type { Attempt } from "../../../common/attempt";
import { useEstimate } from "../estimate/useEstimate";
import { BudgetField } from "../ui/BudgetField";
import { Notice } from "../ui/Notice";
import { singleClick } from "../ui/single-click";
import { describeUsage, priced } from "../usage";
import type { NextBudget } from "./next-budget";
import type { Trial } from "./trial";

interface Props {
  problem?: AnyProblem;
  /** Absent while it is being made. */
  estimate?: Attempt<Usage>;
  trial?: Trial;
  next: NextBudget;
  /** Why no run can start. */
  obstacle?: string;
  /** What to know before starting. */
  caveat?: string;
  /** Why the library refuses the problem. */
  error?: string;
  prices?: Prices;
  sourceLabel: string;
  onChangeSource(): void;
  starting: boolean;
  /** A run with a budget of its own is open, and unfinished. */
  isBesideRun: boolean;
  onStart(): void;
  onTry(): void;
  onCancel(): void;
}

const SLOW_START_MS = 1500;

/** A local server may take minutes to load its model before it tells its context's size. */
function SlowStart({ onCancel }: Pick<Props, "onCancel">) {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_START_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    isSlow && (
      <Notice tone="info">
        Cutting the input to fit the model, whose server may have to load it first.{" "}
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </Notice>
    )
  );
}

export function StartBar(props: Props) {
  const {
    problem,
    obstacle,
    caveat,
    error,
    estimate,
    trial,
    next,
    prices,
    sourceLabel,
    onChangeSource,
    starting,
    isBesideRun,
    onStart,
    onTry,
    onCancel,
  } = props;
  const trialEstimate = useEstimate(trial?.problem);
  const isBlocked = Boolean(!problem || obstacle || next.fault);
  const usage = estimate?.ok ? estimate.value : undefined;

  return (
    <footer className="start-bar">
      {starting && <SlowStart onCancel={onCancel} />}
      {error && <Notice tone="error">{error}</Notice>}
      {obstacle && <Notice tone="info">{obstacle}</Notice>}
      {caveat && !obstacle && !error && <Notice tone="info">{caveat}</Notice>}
      {problem && !error && (
        <p className="estimate" role="status">
          {usage ? (
            <>
              <span>With no mistakes:</span> <strong>{describeUsage(priced(usage, prices))}</strong>
            </>
          ) : (
            <span>Estimating…</span>
          )}
        </p>
      )}
      <p className="estimate">
        <span>Source:</span> <strong>{sourceLabel}</strong>{" "}
        <button type="button" className="link" aria-label="Change the source" onClick={onChangeSource}>
          Change
        </button>
      </p>
      {trial && (
        <div className="trial-row">
          <button type="button" disabled={isBlocked} aria-disabled={starting} onClick={singleClick(onTry)}>
            Try the first {trial.size}
          </button>
          {trialEstimate?.ok && <p className="hint">{describeUsage(priced(trialEstimate.value, prices))}</p>}
        </div>
      )}
      <div className="start-row">
        <BudgetField budget={next.budget} priced={Boolean(prices)} onChange={next.set} onFault={next.setFault} />
        <button
          type="button"
          className="primary large"
          disabled={isBlocked}
          aria-disabled={starting}
          onClick={singleClick(onStart)}
        >
          {starting ? "Starting…" : "Start run"}
        </button>
      </div>
      {isBesideRun && <p className="hint">This budget is for the next run. The open run has its own.</p>}
    </footer>
  );
}
