import { Field } from "../ui/Field";
import type { Question } from "./files";

interface Props {
  fileName: string;
  question: Question;
  value: number | undefined;
  onChange(index: number): void;
}

/** Asks which sheet or column of a file to read. */
export function FileChoice({ fileName, question: { about, options }, value, onChange }: Props) {
  return (
    <Field label={`${about === "sheet" ? "Sheet" : "Column"} of ${fileName}`}>
      {(id) => (
        <select id={id} value={value ?? ""} onChange={(event) => onChange(Number(event.target.value))}>
          <option value="" disabled>
            Choose the {about} to read
          </option>
          {[...options.entries()].map(([index, title]) => (
            <option key={index} value={index}>
              {title}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
