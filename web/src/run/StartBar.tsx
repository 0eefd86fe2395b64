import type { AnyProblem, Budget, Prices } from "thoughtgraph";
import { useEstimate } from "../estimate/useEstimate";
import { BudgetField } from "../ui/BudgetField";
import { Notice } from "../ui/Notice";
import { describeUsage, priced } from "../usage";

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
  budget: Budget;
  onBudget(budget: Budget): void;
  onStart(): void;
}

export function StartBar(props: Props) {
  const { problem, obstacle, caveat, failure, prices, sourceLabel, onChangeSource, budget, onBudget, onStart } = props;
  const estimate = useEstimate(problem);
  const error = failure ?? (estimate?.ok === false ? estimate.message : undefined);
  const usage = estimate?.ok ? estimate.value : undefined;

  return (
    <footer className="start-bar">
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
        <BudgetField budget={budget} priced={Boolean(prices)} onChange={onBudget} />
        <button type="button" className="primary large" disabled={Boolean(obstacle)} onClick={onStart}>
          Start run
        </button>
      </div>
    </footer>
  );
}
