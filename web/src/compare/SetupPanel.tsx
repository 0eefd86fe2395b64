import { useMemo } from "react";
import { attempt } from "../attempt";
import { ModelPicker, useModelChoice } from "../models/ModelPicker";
import { useObservable } from "../observable";
import { offeredMethods } from "../tasks";
import { BudgetField } from "../ui/BudgetField";
import { Panel } from "../ui/Panel";
import { budgetFault, changeDraft, comparedTask, type Draft, draft, methodsOf, planOf, taskOf } from "./draft";
import { Estimate } from "./Estimate";
import { ProblemFields } from "./ProblemFields";
import { runExperiment, session } from "./session";

function MethodFields({ form }: { form: Draft }) {
  const chosen = methodsOf(form);
  const toggle = (method: string, isOn: boolean) => {
    const others = form.methods.split(" ").filter((each) => each !== method);
    changeDraft({ methods: (isOn ? [...others, method] : others).join(" ") });
  };
  return (
    <fieldset className="compare-methods">
      <legend className="label">Methods</legend>
      {offeredMethods(comparedTask(taskOf(form))).map(({ name, title, summary }) => (
        <label key={name} title={summary}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={(event) => toggle(name, event.target.checked)}
          />
          {title} <code>{name}</code>
        </label>
      ))}
    </fieldset>
  );
}

export function SetupPanel({ onStart }: { onStart(): void }) {
  const form = useObservable(draft);
  const { phase, experiment, comparison } = useObservable(session);
  const choice = useModelChoice();
  const plan = useMemo(() => attempt(() => planOf(form, choice.contextTokens)), [form, choice.contextTokens]);
  const fault = plan.ok ? budgetFault(form, choice.prices) : plan.message;
  const whyNot = fault ?? (choice.model ? undefined : (choice.whyNotReady ?? "Pick a model."));

  function start() {
    if (!plan.ok) return;
    const isPaidFor = experiment?.model.kind !== "demo" && comparison?.rows.some(({ usage }) => usage.replies > 0);
    if (
      isPaidFor &&
      !confirm(`Replace the results of ${experiment?.model.label}? To keep them, download the CSV first.`)
    )
      return;
    const { kind, label, prices } = choice;
    void runExperiment({ ...plan.value, model: { kind, label }, prices }, choice, form.budget);
    onStart();
  }

  return (
    <div className="compare-setup">
      <Panel title="Experiment">
        <ProblemFields form={form} />
        <MethodFields form={form} />
        <h3 className="label">Model</h3>
        <ModelPicker allowPaste={false} />
      </Panel>
      <div className="compare-start">
        <p className="hint" role="status">
          {plan.ok && !fault && <Estimate plan={plan.value} prices={choice.prices} />}{" "}
          {whyNot && <strong>{whyNot}</strong>}
        </p>
        <div className="row spread">
          <BudgetField
            budget={form.budget}
            priced={Boolean(choice.prices)}
            onChange={(budget) => changeDraft({ budget })}
          />
          <button type="button" className="primary" disabled={phase !== "idle" || whyNot !== undefined} onClick={start}>
            Run comparison
          </button>
        </div>
      </div>
    </div>
  );
}
