import { useId, useState } from "react";
import type { Budget } from "thoughtgraph";

const UNITS = { replies: "replies", tokens: "tokens", cost: "dollars" };
type Unit = keyof typeof UNITS;

interface Props {
  budget: Budget;
  priced: boolean;
  onChange(budget: Budget): void;
}

/** It takes effect on Enter or on leaving it, so that typing "100" does not stop a run at 1. */
export function BudgetField({ budget, priced, onChange }: Props) {
  const id = useId();
  const [idleUnit, setIdleUnit] = useState<Unit>("replies");
  const [typed, setTyped] = useState<string>();
  const unit = (Object.keys(budget)[0] as Unit | undefined) ?? idleUnit;
  const text = typed ?? String(budget[unit] ?? "");
  const amount = Number(text.replace(/,(?=\d{3}\b)/g, ""));
  const valid = Number.isFinite(amount) && amount >= 0;

  function commit(to: Unit) {
    setIdleUnit(to);
    if (!valid || (typed === undefined && to === unit)) return;
    setTyped(undefined);
    onChange(text.trim() ? { [to]: amount } : {});
  }

  return (
    <div className="budget">
      <label className="label" htmlFor={id}>
        Budget
      </label>
      <input
        id={id}
        inputMode="decimal"
        placeholder="No limit"
        aria-invalid={!valid}
        value={text}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={() => commit(unit)}
        onKeyDown={(event) => event.key === "Enter" && commit(unit)}
      />
      <select aria-label="Unit of the budget" value={unit} onChange={(event) => commit(event.target.value as Unit)}>
        {(Object.keys(UNITS) as Unit[]).map((each) => (
          <option key={each} value={each} disabled={each === "cost" && !priced}>
            {UNITS[each]}
          </option>
        ))}
      </select>
      {!valid && (
        <p className="invalid" role="alert">
          Not a number of zero or more, so the budget is unchanged.
        </p>
      )}
    </div>
  );
}
