import type { InputDescription } from "thoughtgraph";
import type { Attempt } from "../../../common/attempt";
import { builtInTasks } from "../tasks";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { DefinitionBox } from "./DefinitionBox";
import { type Draft, formTask, inputsTaken } from "./draft";
import { examplesOf } from "./examples";
import { InputControl } from "./InputControl";
import { emptied } from "./own-input";
import { describeOwnTask, OWN_TASK } from "./own-task";
import { type ChangeDraft, draftFrom } from "./useDrafts";

interface Props {
  draft: Draft;
  inputs: Attempt<InputDescription[]>;
  change: ChangeDraft;
  onTask(task: string): void;
}

export function ProblemFields({ draft, inputs, change, onTask }: Props) {
  const task = formTask(draft.task);
  const examples = examplesOf(task);

  function chooseExample(title: string) {
    const example = examples.find((each) => each.title === title);
    if (example) change(() => draftFrom(example), "The example replaced your input.");
    else change(emptied);
  }

  return (
    <>
      <div className="pair">
        <Field label="Task">
          {(id) => (
            <select id={id} value={draft.task} onChange={(event) => onTask(event.target.value)}>
              {[...builtInTasks(), describeOwnTask()].map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Example">
          {(id) => (
            <select id={id} value={draft.example ?? ""} onChange={(event) => chooseExample(event.target.value)}>
              {examples.map(({ title }) => (
                <option key={title}>{title}</option>
              ))}
              <option value="">Your own input</option>
            </select>
          )}
        </Field>
      </div>
      <p className="hint tight">{task.purpose}</p>
      {draft.notKept?.length ? (
        <Notice tone="warning">
          The browser could not keep {draft.notKept.join(" or ")} across the reload. Add that again.{" "}
          <button type="button" onClick={() => change((now) => ({ ...now, notKept: undefined }))}>
            OK
          </button>
        </Notice>
      ) : null}
      {draft.task === OWN_TASK && <DefinitionBox draft={draft} change={change} isValid={inputs.ok} />}
      {inputs.ok ? (
        inputsTaken(draft, inputs.value).map((input, index) => (
          <InputControl
            key={`${draft.task} ${input.name}`}
            input={input}
            isFirst={index === 0 && draft.task !== OWN_TASK}
            draft={draft}
            change={change}
          />
        ))
      ) : (
        <Notice tone="error">{inputs.message}</Notice>
      )}
    </>
  );
}
