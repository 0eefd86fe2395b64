import { useRef } from "react";
import { flushSync } from "react-dom";
import { attempt } from "../../../../common/attempt";
import { Field } from "../../ui/Field";
import {
  BLANK_FIELD,
  FIELD_TYPES,
  type FieldDraft,
  hasFields,
  type SchemaDraft,
  schemaDraftOf,
  schemaFrom,
} from "./fields";

interface RowProps {
  field: FieldDraft;
  number: number;
  onChange(part: Partial<FieldDraft>): void;
  onRemove(): void;
}

function FieldRow({ field, number, onChange, onRemove }: RowProps) {
  const textBox = (key: "name" | "description" | "choices", label: string, placeholder: string) => (
    <input
      className={`field-${key}`}
      aria-label={`${label} of field ${number}`}
      placeholder={placeholder}
      value={field[key]}
      onChange={({ target }) => onChange({ [key]: target.value })}
    />
  );
  return (
    <li>
      {textBox("name", "Name", "Name")}
      <select
        aria-label={`Type of field ${number}`}
        value={field.type}
        onChange={({ target }) => onChange({ type: target.value as FieldDraft["type"] })}
      >
        {Object.entries(FIELD_TYPES).map(([type, { title }]) => (
          <option key={type} value={type}>
            {title}
          </option>
        ))}
      </select>
      <button type="button" className="quiet" aria-label={`Remove field ${number}`} onClick={onRemove}>
        ×
      </button>
      {field.type === "choice" && textBox("choices", "Choices", "The choices, with commas between")}
      {textBox("description", "Description", "Description, if needed")}
      <label className="tick">
        <input
          type="checkbox"
          aria-label={`Field ${number} is a list`}
          checked={field.isList}
          onChange={({ target }) => onChange({ isList: target.checked })}
        />
        A list
      </label>
    </li>
  );
}

interface Props<Value> {
  label: string;
  value: Value;
  /** `cause` is as in `ChangeDraft`. */
  onChange(value: SchemaDraft, cause?: string): void;
}

function SchemaText({ label, value, onChange }: Props<string>) {
  const read = attempt(() => (value.trim() ? schemaDraftOf(JSON.parse(value)) : []));
  const fields = read.ok && typeof read.value !== "string" ? read.value : undefined;
  const leave = () => (fields ? onChange(fields) : onChange([], "The schema is dropped."));
  return (
    <Field
      label={`${label}, as JSON Schema`}
      aside={
        <button type="button" className="link" onClick={leave}>
          {fields ? "Edit as a form" : "Start afresh"}
        </button>
      }
    >
      {(id) => (
        <textarea
          id={id}
          className="mono definition"
          spellCheck={false}
          aria-invalid={!read.ok}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

function FieldList({ label, value, onChange }: Props<FieldDraft[]>) {
  const list = useRef<HTMLUListElement>(null);
  const fields = value.length > 0 ? value : [BLANK_FIELD];
  const schema = attempt(() => schemaFrom(fields, label));

  function setAndFocus(next: FieldDraft[], index: number, cause?: string) {
    flushSync(() => onChange(next, cause));
    list.current?.children[Math.max(0, Math.min(index, next.length - 1))]?.querySelector("input")?.focus();
  }

  return (
    <fieldset className="input-group">
      <legend className="label">{label}</legend>
      <ul className="field-list" ref={list}>
        {[...fields.entries()].map(([index, field]) => (
          <FieldRow
            key={index}
            field={field}
            number={index + 1}
            onChange={(part) => onChange(fields.with(index, { ...field, ...part }))}
            onRemove={() =>
              setAndFocus(
                fields.toSpliced(index, 1),
                index,
                hasFields([field]) ? `The field “${field.name.trim() || index + 1}” is removed.` : undefined,
              )
            }
          />
        ))}
      </ul>
      <div className="row spread">
        <button type="button" onClick={() => setAndFocus([...fields, BLANK_FIELD], fields.length)}>
          Add a field
        </button>
        {schema.ok && (
          <button type="button" className="link" onClick={() => onChange(JSON.stringify(schema.value, null, 2))}>
            Edit as JSON
          </button>
        )}
      </div>
    </fieldset>
  );
}

/** The control for an input of the kind `fields`. */
export function FieldsEditor({ value, ...rest }: Props<SchemaDraft>) {
  return typeof value === "string" ? <SchemaText value={value} {...rest} /> : <FieldList value={value} {...rest} />;
}
