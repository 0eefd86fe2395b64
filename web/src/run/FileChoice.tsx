import { Field } from "../ui/Field";
import { type Question, SUBJECTS } from "./files";

interface Props {
  fileName: string;
  question: Question;
  value: number | undefined;
  onChange(index: number): void;
}

/** Asks what a file leaves open, such as which sheet to read. */
export function FileChoice({ fileName, question: { about, options }, value, onChange }: Props) {
  return (
    <Field label={`${SUBJECTS[about]} of ${fileName}`}>
      {(id) => (
        <select id={id} value={value ?? ""} onChange={(event) => onChange(Number(event.target.value))}>
          <option value="" disabled>
            Choose one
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
