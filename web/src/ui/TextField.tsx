import type { ComponentProps } from "react";
import { Field } from "./Field";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  value: string;
  onChange(text: string): void;
}

export function TextField({ label, onChange, ...rest }: Props) {
  return (
    <Field label={label}>
      {(id) => (
        <input
          type="text"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          {...rest}
          id={id}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
