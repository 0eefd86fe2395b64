import type { InputDescription } from "thoughtgraph";
import { DocumentList } from "./DocumentList";
import { type Draft, textIn } from "./draft";
import { InputBox } from "./InputBox";
import { ColumnTicks } from "./inputs/ColumnTicks";
import { FieldsEditor } from "./inputs/FieldsEditor";
import { RowsInput } from "./inputs/RowsInput";
import type { ChangeDraft } from "./useDrafts";
import "./inputs/inputs.css";

interface Props {
  input: InputDescription;
  /** A task's first input takes the files that are dropped beside any control. */
  isFirst: boolean;
  draft: Draft;
  change: ChangeDraft;
}

/** The control for one input, by its kind. */
export function InputControl({ input, isFirst, draft, change }: Props) {
  const { name, kind, label } = input;
  const { rows } = draft;
  const edit = (part: (now: Draft) => Partial<Draft>, cause?: string) =>
    // A slow file may arrive after the user has turned to another task.
    change((now) => (now.task === draft.task ? { ...now, ...part(now), example: undefined } : now), cause);

  if (kind === "documents") return <DocumentList draft={draft} change={change} />;
  if (kind === "rows") return <RowsInput input={input} draft={draft} change={change} />;
  if (kind === "columns") {
    if (!rows?.read?.columns.length) return null;
    const tick = (shown: string[]) => edit(() => ({ rows: { ...rows, shown } }));
    return <ColumnTicks label={label} read={rows.read} shown={rows.shown} onChange={tick} />;
  }
  if (kind === "fields") {
    return (
      <FieldsEditor
        label={label}
        value={draft.schemas?.[name] ?? []}
        onChange={(schema, cause) => edit((now) => ({ schemas: { ...now.schemas, [name]: schema } }), cause)}
      />
    );
  }
  return (
    <InputBox
      input={input}
      value={textIn(draft, name)}
      takesStrayDrops={isFirst}
      onChange={(text, cause) => edit((now) => ({ fields: { ...now.fields, [name]: text } }), cause)}
    />
  );
}
