import { useEffect, useId, useState } from "react";
import type { Budget } from "thoughtgraph";
import {
  type BudgetText,
  describeBudget,
  readBudget,
  textOf,
  UNITS,
  type Unit,
  unitOf,
} from "../../../common/budget-text";
import "./budget.css";

interface Props {
  budget: Budget;
  priced: boolean;
  /** A change then waits for Enter or Apply, so that typing "100" does not stop the job at 1. */
  running?: boolean;
  onChange(budget: Budget): void;
  /** Gets a message for as long as the field shows something other than `budget`. Nothing may start meanwhile. */
  onFault?(fault: string | undefined): void;
}

export function BudgetField({ budget, priced, running = false, onChange, onFault }: Props) {
  const id = useId();
  const inForce = describeBudget(budget);
  const [typed, setTyped] = useState<BudgetText>();
  // The owner may be slow to take a budget, and its echo must not undo what was typed since.
  const [sent, setSent] = useState<string[]>([]);
  const [seen, setSeen] = useState(inForce);
  if (seen !== inForce) {
    setSeen(inForce);
    if (!sent.includes(inForce)) setTyped(undefined);
    setSent(sent.includes(inForce) ? sent.slice(sent.indexOf(inForce) + 1) : []);
  }

  const text = typed ?? textOf(budget);
  const read = readBudget(text);
  const lacksPrices = text.unit === "cost" && !priced;
  const error = lacksPrices ? "A budget in dollars needs the model's prices." : read.ok ? undefined : read.message;
  const isPending = !error && read.ok && describeBudget(read.value) !== inForce;
  const fault = error ? "Correct the budget." : isPending ? "Apply the new budget." : undefined;
  useEffect(() => {
    onFault?.(fault);
    return () => onFault?.(undefined);
  }, [fault, onFault]);

  function send(next: BudgetText) {
    const result = readBudget(next);
    if (!result.ok || (running && next.unit === "cost" && !priced)) return;
    const described = describeBudget(result.value);
    if (described === (sent.at(-1) ?? inForce) && described === inForce) return;
    setSent([...sent, described]);
    onChange(result.value);
  }

  function edit(next: BudgetText) {
    setTyped(next);
    if (!running) send(next);
  }

  return (
    <div className="budget">
      <label className="label" htmlFor={id}>
        Budget
      </label>
      <input
        id={id}
        inputMode="decimal"
        autoComplete="off"
        placeholder={text.unit === "none" ? "No limit" : undefined}
        aria-invalid={error !== undefined}
        aria-describedby={fault && `${id}-note`}
        value={text.amount}
        onChange={({ target: { value } }) => edit({ amount: value, unit: unitOf(value, text.unit) })}
        onKeyDown={(event) => event.key === "Enter" && send(text)}
      />
      <select
        aria-label="Unit of the budget"
        value={text.unit}
        onChange={(event) => edit({ amount: "", unit: event.target.value as Unit })}
      >
        {(Object.keys(UNITS) as Unit[]).map((each) => (
          <option key={each} value={each} disabled={each === "cost" && !priced}>
            {UNITS[each]}
          </option>
        ))}
      </select>
      {error && (
        <p id={`${id}-note`} className="invalid" role="alert">
          {error} {running && `Still in force: ${inForce}.`}
        </p>
      )}
      {isPending && (
        <p id={`${id}-note`} className="budget-pending hint">
          Still in force: {inForce}.{" "}
          <button type="button" className="link" onClick={() => send(text)}>
            Apply
          </button>
        </p>
      )}
    </div>
  );
}
