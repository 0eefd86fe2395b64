import { useRef } from "react";
import type { State } from "thoughtgraph";
import { Field } from "../ui/Field";
import { documentsOf, partsOf } from "./tasks";

interface Props {
  state: State;
  onChange(state: State): void;
  onRemove(index: number): void;
}

export function DocumentFields({ state, onChange, onRemove }: Props) {
  const addButton = useRef<HTMLButtonElement>(null);
  const documents = documentsOf(state);
  const parts = partsOf(state);
  const all = documents.map((_, index) => index);
  // Empty parts stand for all documents.
  const included = parts.length > 0 ? parts : all;

  function toggle(index: number) {
    const next = all.filter((other) => included.includes(other) !== (other === index));
    onChange({ ...state, parts: next.length === all.length ? [] : next });
  }

  function remove(index: number) {
    onRemove(index);
    addButton.current?.focus();
  }

  function edit(index: number, text: string) {
    onChange({ ...state, documents: documents.map((old, at) => (at === index ? text : old)) });
  }

  return (
    <>
      {all.map((index) => (
        <Field
          key={index}
          label={`Document ${index + 1}`}
          aside={
            <div className="row">
              <label className="row hint">
                <input
                  type="checkbox"
                  aria-label={`Include document ${index + 1}`}
                  checked={included.includes(index)}
                  disabled={included.length === 1 && included[0] === index}
                  onChange={() => toggle(index)}
                />
                Include
              </label>
              <button
                type="button"
                className="quiet"
                aria-label={`Remove document ${index + 1}`}
                disabled={documents.length === 1}
                onClick={() => remove(index)}
              >
                ×
              </button>
            </div>
          }
        >
          {(id) => (
            <textarea id={id} rows={3} value={documents[index]} onChange={(event) => edit(index, event.target.value)} />
          )}
        </Field>
      ))}
      <div className="row">
        <button type="button" ref={addButton} onClick={() => onChange({ ...state, documents: [...documents, ""] })}>
          Add a document
        </button>
      </div>
    </>
  );
}
