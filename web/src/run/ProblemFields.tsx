import type { InputDescription } from "thoughtgraph";
import type { Attempt } from "../attempt";
import { builtInTasks } from "../tasks";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { DocumentList } from "./DocumentList";
import { type Draft, formTask, inputsTaken, takesDocuments, textIn } from "./draft";
import { examplesOf } from "./examples";
import { InputBox } from "./InputBox";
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
    if (!example) return change(emptied);
    const typed = [...Object.values(draft.fields), ...draft.documents.map(({ text }) => text)].some(Boolean);
    if (draft.example || !typed || confirm("Replace your input with the example?")) change(() => draftFrom(example));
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
      {draft.task === OWN_TASK && (
        <Field label="Definition">
          {(id) => (
            <textarea
              id={id}
              className="mono definition"
              spellCheck={false}
              aria-invalid={!inputs.ok}
              value={draft.definition}
              onChange={({ target }) => change((now) => ({ ...now, definition: target.value, example: undefined }))}
            />
          )}
        </Field>
      )}
      {inputs.ok ? (
        inputsTaken(draft, inputs.value).map((input) =>
          input.kind === "documents" ? (
            <DocumentList key={`${draft.task} ${input.name}`} draft={draft} change={change} />
          ) : (
            <InputBox
              key={`${draft.task} ${input.name}`}
              input={input}
              value={textIn(draft, input.name)}
              onChange={(text) =>
                change((now) => ({ ...now, fields: { ...now.fields, [input.name]: text }, example: undefined }))
              }
            />
          ),
        )
      ) : (
        <Notice tone="error">{inputs.message}</Notice>
      )}
    </>
  );
}

export function emptied(draft: Draft): Draft {
  const documents = takesDocuments(draft) ? [1, 2, 3].map(() => ({ name: "", text: "" })) : [];
  return { ...draft, fields: {}, documents, example: undefined };
}
