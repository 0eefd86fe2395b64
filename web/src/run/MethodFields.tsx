import type { OptionDescription, Reading } from "thoughtgraph";
import { describeMethod, offeredMethods } from "../tasks";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { type Draft, formTask, optionsOf } from "./draft";
import { OWN_TASK } from "./own-task";
import type { ChangeDraft } from "./useDrafts";

interface Props {
  draft: Draft;
  change: ChangeDraft;
  /** The chosen model's context, where it is known. */
  modelContext?: number;
}

export function MethodFields({ draft, change, modelContext }: Props) {
  const task = formTask(draft.task);
  const builtIn = task.name !== OWN_TASK;
  // A link may name a method that the task lacks. It is shown, and the run says so.
  const methods = [...new Set([...offeredMethods(task).map(({ name }) => name), draft.method])];

  const options = optionsOf(draft);
  const besideMethod = builtIn ? options.slice(0, 1) : [];
  const folded = options.slice(besideMethod.length);
  const foldedCount =
    folded.filter(({ name }) => draft.options[name]?.trim()).length + Number(draft.reading === "strict");

  const optionField = ({ name, label, whenEmpty }: OptionDescription) => (
    <Field key={name} label={label}>
      {(id) => (
        <input
          id={id}
          inputMode="numeric"
          placeholder={name === "contextTokens" && modelContext ? String(modelContext) : whenEmpty}
          value={draft.options[name] ?? ""}
          onChange={({ target }) => change((now) => ({ ...now, options: { ...now.options, [name]: target.value } }))}
        />
      )}
    </Field>
  );

  return (
    <>
      {builtIn && (
        <>
          <div className="pair">
            <Field label="Method">
              {(id) => (
                <select
                  id={id}
                  value={draft.method}
                  onChange={({ target }) => change((now) => ({ ...now, method: target.value }))}
                >
                  {methods.map((method) => (
                    <option key={method} value={method}>
                      {describeMethod(task, method).title}
                    </option>
                  ))}
                </select>
              )}
            </Field>
            {besideMethod.map(optionField)}
          </div>
          <p className="hint tight">{describeMethod(task, draft.method).summary}</p>
        </>
      )}
      {draft.graph && (
        <Notice tone="info">
          This problem has a graph of its own, which takes the method's place.{" "}
          <button
            type="button"
            onClick={() => change((now) => ({ ...now, graph: undefined }), "The graph is dropped.")}
          >
            Drop it
          </button>
        </Notice>
      )}
      <details>
        <summary>More options{foldedCount > 0 && ` (${foldedCount} set)`}</summary>
        <div className="pair">
          {folded.map(optionField)}
          {builtIn && (
            <Field label="Reading of replies">
              {(id) => (
                <select
                  id={id}
                  value={draft.reading ?? "tolerant"}
                  onChange={({ target }) => change((now) => ({ ...now, reading: target.value as Reading }))}
                >
                  <option value="tolerant">Tolerant</option>
                  <option value="strict">Strict, as in the paper</option>
                </select>
              )}
            </Field>
          )}
        </div>
      </details>
    </>
  );
}
