import { DropZone } from "../ui/DropZone";
import { Field } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { FILE_TYPES } from "./files";
import type { InputField } from "./tasks";
import { useFileReading } from "./useFileReading";

interface Props {
  field: InputField;
  value: string;
  onChange(text: string): void;
}

export function InputBox({ field: { label, kind, unlessGiven }, value, onChange }: Props) {
  const short = kind === "phrase" || kind === "count";
  const { read, report } = useFileReading(short ? "text" : kind, (files) =>
    onChange(files.map(({ text }) => text).join(kind === "text" ? "\n\n" : "\n")),
  );
  const control = {
    value,
    placeholder: unlessGiven,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (short) {
    return (
      <Field label={label}>
        {(id) => <input id={id} inputMode={kind === "count" ? "numeric" : "text"} {...control} />}
      </Field>
    );
  }
  return (
    <DropZone className="stack" onFiles={read}>
      <Field
        label={label}
        aside={
          <FileButton className="link" label={`From a file: ${label}`} accept={FILE_TYPES[kind]} onFiles={read}>
            From a file
          </FileButton>
        }
      >
        {(id) => <textarea id={id} className={kind === "numbers" ? "mono" : undefined} {...control} />}
      </Field>
      {report}
    </DropZone>
  );
}
