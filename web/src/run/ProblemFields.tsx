import type { Attempt } from "../attempt";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { DocumentList } from "./DocumentList";
import { type Draft, textIn } from "./draft";
import { EXAMPLES } from "./examples";
import { InputBox } from "./InputBox";
import { type InputField, TASKS, type TaskId } from "./tasks";
import { type ChangeDraft, draftFrom } from "./useDrafts";

interface Props {
  draft: Draft;
  fields: Attempt<InputField[]>;
  change: ChangeDraft;
  onTask(task: TaskId): void;
}

export function ProblemFields({ draft, fields, change, onTask }: Props) {
  const examples = EXAMPLES[draft.task];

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
            <select id={id} value={draft.task} onChange={(event) => onTask(event.target.value as TaskId)}>
              {Object.entries(TASKS).map(([task, { title }]) => (
                <option key={task} value={task}>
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
      <p className="hint tight">{TASKS[draft.task].purpose}</p>
      {draft.task === "doc_merge" && <DocumentList draft={draft} change={change} />}
      {draft.task === "own" && (
        <Field label="Definition">
          {(id) => (
            <textarea
              id={id}
              className="mono definition"
              spellCheck={false}
              aria-invalid={!fields.ok}
              value={draft.definition}
              onChange={({ target }) => change((now) => ({ ...now, definition: target.value, example: undefined }))}
            />
          )}
        </Field>
      )}
      {fields.ok ? (
        fields.value.map((field) => (
          <InputBox
            key={`${draft.task} ${field.key}`}
            field={field}
            value={textIn(draft, field.key)}
            onChange={(text) =>
              change((now) => ({ ...now, fields: { ...now.fields, [field.key]: text }, example: undefined }))
            }
          />
        ))
      ) : (
        <Notice tone="error">{fields.message}</Notice>
      )}
    </>
  );
}

export function emptied(draft: Draft): Draft {
  const documents = draft.task === "doc_merge" ? [1, 2, 3].map(() => ({ name: "", text: "" })) : [];
  return { ...draft, fields: {}, documents, example: undefined };
}
