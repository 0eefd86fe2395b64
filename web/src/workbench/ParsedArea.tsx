import { useState } from "react";
import { attempt } from "../../../common/attempt";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import type { Entry } from "./bench";

export interface EntryProps {
  entry: Entry;
  onChange(change: (entry: Entry) => Entry): void;
}

interface Props<T> extends EntryProps {
  label: string;
  value: T;
  format(value: T): string;
  /** Throws when the text is not yet a value. */
  parse(text: string): T;
  onValue(value: T): void;
}

/** A text area for a value. Text that is no value yet is kept in the entry, so that it outlives the view. */
export function ParsedArea<T>({ label, entry, onChange, value, format, parse, onValue }: Props<T>) {
  // A value stays spelled as it was typed until it changes from outside.
  const [typed, setTyped] = useState<{ text: string; standsFor: T }>();
  const unread = entry.unread?.[label];
  const fault = unread === undefined ? undefined : attempt(() => parse(unread));

  function edit(text: string) {
    const parsed = attempt(() => parse(text));
    onChange((now) => {
      const { [label]: _, ...others } = now.unread ?? {};
      return { ...now, unread: parsed.ok ? others : { ...others, [label]: text } };
    });
    if (!parsed.ok) return;
    setTyped({ text, standsFor: parsed.value });
    onValue(parsed.value);
  }

  return (
    <Field label={label}>
      {(id) => (
        <>
          <textarea
            id={id}
            className="mono"
            rows={5}
            spellCheck={false}
            aria-invalid={unread !== undefined}
            value={unread ?? (typed && typed.standsFor === value ? typed.text : format(value))}
            onChange={(event) => edit(event.target.value)}
          />
          {fault && !fault.ok && (
            <Notice tone="error">
              {fault.message}
              <small>The last valid value is still in use.</small>
            </Notice>
          )}
        </>
      )}
    </Field>
  );
}
