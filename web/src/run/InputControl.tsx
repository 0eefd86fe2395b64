import type { InputDescription } from "thoughtgraph";
import { DocumentList } from "./DocumentList";
import { type Draft, textIn } from "./draft";
import { InputBox } from "./InputBox";
import { ColumnTicks } from "./inputs/ColumnTicks";
import { FieldsEditor } from "./inputs/FieldsEditor";
import { RowsInput } from "./inputs/RowsInput";
import type { ChangeDraft } from "./useDrafts";
import "./inputs/inputs.css";

/** The control for one input, by its kind. */
export function InputControl({ input, draft, change }: { input: InputDescription; draft: Draft; change: ChangeDraft }) {
  const { name, kind, label } = input;
  const { rows } = draft;
  const edit = (part: (now: Draft) => Partial<Draft>) =>
    change((now) => ({ ...now, ...part(now), example: undefined }));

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
        onChange={(schema) => edit((now) => ({ schemas: { ...now.schemas, [name]: schema } }))}
      />
    );
  }
  return (
    <InputBox
      input={input}
      value={textIn(draft, name)}
      onChange={(text) => edit((now) => ({ fields: { ...now.fields, [name]: text } }))}
    />
  );
}
