import { useRef } from "react";
import type { InputDescription } from "thoughtgraph";
import { DropZone } from "../ui/DropZone";
import { Field } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { LongTextArea } from "../ui/LongTextArea";
import { FILE_TYPES, type FileKind, isFileKind } from "./files";
import { ListReading } from "./inputs/ListReading";
import { useFileReading } from "./useFileReading";
import { useStrayDrops } from "./useStrayDrops";

interface Props {
  input: InputDescription;
  value: string;
  takesStrayDrops: boolean;
  /** `cause` is as in `ChangeDraft`. */
  onChange(text: string, cause?: string): void;
}

function controlOf({ input, value, onChange }: Props) {
  return {
    value,
    placeholder: input.hint ?? input.whenEmpty,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
}

/** Not a checkbox, since to leave it out may mean neither yes nor no. */
const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

function Choice({ input, value, onChange }: Props) {
  const choices = [{ value: "", label: input.whenEmpty }, ...(input.choices ?? YES_OR_NO)];
  // A link may hold any value. It is shown, and the run says what is wrong with it.
  if (!choices.some((choice) => choice.value === value)) choices.push({ value, label: value });
  return (
    <Field label={input.label}>
      {(id) => (
        <select id={id} value={value} onChange={(event) => onChange(event.target.value)}>
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

function LongInput({ kind, ...props }: Props & { kind: FileKind }) {
  const { label } = props.input;
  const box = useRef<HTMLDivElement>(null);
  const { read, report } = useFileReading(kind, (files) => {
    const text = files.map((file) => file.text).join(kind === "text" ? "\n\n" : "\n");
    const source = files.length > 1 ? "The files" : files[0]?.name;
    props.onChange(text, props.value.trim() ? `${source} replaced your text in “${label}”.` : undefined);
  });
  useStrayDrops(box, read);
  return (
    <DropZone className="stack" onFiles={read}>
      <div ref={props.takesStrayDrops ? box : undefined}>
        <Field
          label={label}
          aside={
            <FileButton className="link" label={`From a file: ${label}`} accept={FILE_TYPES[kind]} onFiles={read}>
              From a file
            </FileButton>
          }
        >
          {(id) => (
            <>
              <LongTextArea id={id} className={kind === "numbers" ? "mono" : undefined} {...controlOf(props)} />
              {(kind === "items" || kind === "labels") && (
                <ListReading input={props.input} text={props.value} onChange={props.onChange} />
              )}
            </>
          )}
        </Field>
      </div>
      {report}
    </DropZone>
  );
}

/** The control for any input that the draft holds as one text. */
export function InputBox(props: Props) {
  const { kind, label, hint, whenEmpty } = props.input;
  if (kind === "boolean" || kind === "choice") return <Choice {...props} />;
  if (isFileKind(kind)) return <LongInput {...props} kind={kind} />;
  return (
    <Field label={label}>
      {(id) => (
        <>
          <input
            id={id}
            inputMode={kind === "integer" ? "numeric" : "text"}
            {...controlOf(props)}
            placeholder={whenEmpty ?? hint}
          />
          {whenEmpty && hint && <p className="hint">{hint}</p>}
        </>
      )}
    </Field>
  );
}
