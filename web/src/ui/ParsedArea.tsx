import { useState } from "react";
import { attempt } from "../../../common/attempt";
import { Notice } from "./Notice";

interface Props<T> {
  id: string;
  value: T;
  format(value: T): string;
  /** Throws when the text is not yet a value. */
  parse(text: string): T;
  onChange(value: T): void;
}

/** A text area for a value. It keeps the text as typed until the value changes from outside. */
export function ParsedArea<T>({ id, value, format, parse, onChange }: Props<T>) {
  const [draft, setDraft] = useState<{ text: string; standsFor: T; error?: string }>();
  const shown = draft?.standsFor === value ? draft : undefined;

  function edit(text: string) {
    const parsed = attempt(() => parse(text));
    if (!parsed.ok) return setDraft({ text, standsFor: value, error: parsed.message });
    setDraft({ text, standsFor: parsed.value });
    onChange(parsed.value);
  }

  return (
    <>
      <textarea
        id={id}
        className="mono"
        rows={5}
        spellCheck={false}
        aria-invalid={Boolean(shown?.error)}
        value={shown?.text ?? format(value)}
        onChange={(event) => edit(event.target.value)}
      />
      {shown?.error && (
        <Notice tone="error">
          {shown.error}
          <small>The last valid value is still in use.</small>
        </Notice>
      )}
    </>
  );
}
