import { useEffect, useState } from "react";
import type { AnyProblem, Budget, Prices } from "thoughtgraph";
import { useEstimate } from "../estimate/useEstimate";
import { BudgetField } from "../ui/BudgetField";
import { Notice } from "../ui/Notice";
import { singleClick } from "../ui/single-click";
import { describeUsage, priced } from "../usage";
import { nextBudget, rememberNextBudget } from "./next-budget";

interface Props {
  problem?: AnyProblem;
  /** Why no run can start. */
  obstacle?: string;
  /** What to know before starting. */
  caveat?: string;
  failure?: string;
  prices?: Prices;
  sourceLabel: string;
  onChangeSource(): void;
  starting: boolean;
  /** A run with a budget of its own is open, and unfinished. */
  isBesideRun: boolean;
  onStart(budget: Budget): void;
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
    failure,
    prices,
    sourceLabel,
    onChangeSource,
    starting,
    isBesideRun,
    onStart,
    onCancel,
  } = props;
  const [budget, setBudget] = useState(nextBudget);
  const [budgetFault, setBudgetFault] = useState<string>();
  const lacksPrices = budget.cost !== undefined && !prices;
  useEffect(
    () => rememberNextBudget(budgetFault && !lacksPrices ? undefined : budget),
    [budget, budgetFault, lacksPrices],
  );
  const estimate = useEstimate(problem);
  const error = failure ?? (estimate?.ok === false ? estimate.message : undefined);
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
      <div className="start-row">
        <BudgetField budget={budget} priced={Boolean(prices)} onChange={setBudget} onFault={setBudgetFault} />
        <button
          type="button"
          className="primary large"
          disabled={Boolean(obstacle ?? budgetFault)}
          aria-disabled={starting}
          onClick={singleClick(() => onStart(budget))}
        >
          {starting ? "Starting…" : "Start run"}
        </button>
      </div>
      {isBesideRun && <p className="hint">This budget is for the next run. The open run has its own.</p>}
    </footer>
  );
}
