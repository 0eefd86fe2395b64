import type { AnyProblem, Budget, Prices } from "thoughtgraph";
import { Notice } from "../ui/Notice";
import { BudgetField } from "./BudgetField";
import { describeUsage } from "./usage";
import { useEstimate } from "./useEstimate";

interface Props {
  problem?: AnyProblem;
  /** Why no run can start. */
  obstacle?: string;
  failure?: string;
  prices?: Prices;
  sourceLabel: string;
  onChangeSource(): void;
  budget: Budget;
  onBudget(budget: Budget): void;
  onStart(): void;
}

export function StartBar(props: Props) {
  const { problem, obstacle, failure, prices, sourceLabel, onChangeSource, budget, onBudget, onStart } = props;
  const estimate = useEstimate(problem);
  const error = failure ?? (estimate?.ok === false ? estimate.message : undefined);
  const usage = estimate?.ok ? estimate.value : undefined;
  const cost =
    usage && prices ? (usage.promptTokens * prices.prompt + usage.completionTokens * prices.completion) / 1e6 : 0;

  return (
    <footer className="start-bar">
      {error && <Notice tone="error">{error}</Notice>}
      {obstacle && <Notice tone="info">{obstacle}</Notice>}
      {problem && !error && (
        <p className="estimate" role="status">
          {usage ? (
            <>
              <span>With no mistakes:</span> <strong>{describeUsage({ ...usage, cost })}</strong>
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
