import { useMemo } from "react";
import { attempt } from "../../../common/attempt";
import { ModelPicker, useModelChoice } from "../models/ModelPicker";
import { useObservable } from "../observable";
import { offeredMethods } from "../tasks";
import { BudgetField } from "../ui/BudgetField";
import { Panel } from "../ui/Panel";
import { singleClick } from "../ui/single-click";
import { changeDraft, comparedTask, type Draft, draft, methodsOf, planOf, setBudgetFault, taskOf } from "./draft";
import { Estimate } from "./Estimate";
import { ProblemFields } from "./ProblemFields";
import { session, setBudget, start } from "./session";
import { repliesIn } from "./state";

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
  const { isBusy, here, elsewhere, shown } = useObservable(session);
  const isRunning = here.phase !== "idle" || elsewhere !== undefined;
  const choice = useModelChoice();
  const plan = useMemo(() => attempt(() => planOf(form, choice.contextTokens)), [form, choice.contextTokens]);
  const whyNoModel = choice.model ? undefined : (choice.whyNotReady ?? "Pick a model.");
  const whyNot = plan.ok ? (form.budgetFault ?? whyNoModel) : plan.message;

  function replace() {
    if (!plan.ok) return;
    const paid = shown && shown.about.model.kind !== "demo" && repliesIn(shown.table) > 0 && shown.about.model.label;
    if (paid && !confirm(`Replace the results of ${paid}? To keep them, download the CSV first.`)) return;
    start(plan.value, choice);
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
          {plan.ok && <Estimate plan={plan.value} prices={choice.prices} />} {whyNot && <strong>{whyNot}</strong>}
        </p>
        <div className="row spread">
          <BudgetField
            budget={form.budget}
            priced={Boolean(choice.prices || (elsewhere && shown?.about.prices))}
            running={isRunning}
            onChange={setBudget}
            onFault={setBudgetFault}
          />
          <button
            type="button"
            className="primary"
            disabled={isBusy || isRunning || whyNot !== undefined}
            onClick={singleClick(replace)}
          >
            Run comparison
          </button>
        </div>
      </div>
    </div>
  );
}
