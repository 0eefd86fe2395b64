import { useState } from "react";
import type { FieldValue } from "thoughtgraph";
import type { AnswerField, CellValue } from "thoughtgraph/files";
import { Field } from "../ui/Field";

interface Props {
  field: AnswerField;
  value: CellValue;
  /** Gives whether the value was taken. */
  onSave(value: CellValue): Promise<boolean>;
}

/** What does not read as the field's type stays text, which the table then refuses in its own words. */
function typed(text: string, { type, choices }: AnswerField): FieldValue {
  if (choices) return choices.find((choice) => String(choice) === text) ?? text;
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return (type === "number" || type === "integer") && /^[-+]?\d*\.?\d+$/.test(text) ? Number(text) : text;
}

/** A control that suits the field. Left empty, it takes the cell's value away. */
export function CellEditor({ field, value, onSave }: Props) {
  // Until the user types, the control follows the cell, which a reply may yet fill.
  const [draft, setDraft] = useState<string[]>();
  const texts = draft ?? [value ?? []].flat().map(String);
  const { isList } = field;
  const choices = field.choices?.map(String) ?? (field.type === "boolean" && !isList ? ["true", "false"] : undefined);

  async function save() {
    const filled = texts.map((text) => (choices ? text : text.trim())).filter(Boolean);
    const values = filled.map((text) => typed(text, field));
    if (await onSave(isList ? values : (values[0] ?? null))) setDraft(undefined);
  }

  function control(id: string) {
    const set = ({ target }: { target: { value: string } }) =>
      setDraft(isList ? target.value.split("\n") : [target.value]);
    const shared = { id, value: texts.join("\n"), onChange: set };
    if (isList) return <textarea {...shared} />;
    if (!choices)
      return <input {...shared} autoComplete="off" placeholder={field.type === "date" ? "YYYY-MM-DD" : ""} />;
    return (
      <select {...shared}>
        <option value="">(none)</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }

  return (
    <form
      className="cell-editor"
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      {choices && isList ? (
        <fieldset>
          <legend className="label">Correct to</legend>
          {choices.map((choice) => (
            <label key={choice}>
              <input
                type="checkbox"
                checked={texts.includes(choice)}
                onChange={({ target }) =>
                  setDraft(choices.filter((each) => (each === choice ? target.checked : texts.includes(each))))
                }
              />{" "}
              {choice}
            </label>
          ))}
        </fieldset>
      ) : (
        <Field label={isList ? "Correct to, one a line" : "Correct to"}>{control}</Field>
      )}
      <button type="submit">Save</button>
    </form>
  );
}
