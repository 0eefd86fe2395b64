import type { State } from "thoughtgraph";
import { Field } from "../ui/Field";
import { ParsedArea } from "../ui/ParsedArea";
import { DocumentFields } from "./DocumentFields";
import { type FieldSpec, type Task, textOf } from "./tasks";

interface Props {
  task: Task;
  state: State;
  onChange(state: State): void;
}

/** Spells typed numbers as the list that a state holds. */
function toList(text: string): string {
  const items = text.split(/[\s,;[\]]+/).filter(Boolean);
  const bad = items.find((item) => !/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(item));
  if (bad) throw new Error(`“${bad}” is not a number such as 7, -3 or 0.5.`);
  return `[${items.join(", ")}]`;
}

export function StateFields({ task, state, onChange }: Props) {
  function control({ key, label, kind }: FieldSpec) {
    if (kind === "documents") return <DocumentFields key={key} state={state} onChange={onChange} />;
    if (kind === "lines") {
      return (
        <Field key={key} label={label}>
          {(id) => (
            <ParsedArea<unknown>
              id={id}
              value={state[key]}
              format={(items) => [items].flat().map(textOf).join("\n")}
              parse={(text) => text.split("\n").filter((line) => line.trim())}
              onChange={(items) => onChange({ ...state, [key]: items })}
            />
          )}
        </Field>
      );
    }
    const value = textOf(state[key]);
    const set = (text: string) => onChange({ ...state, [key]: text });
    return (
      <Field key={key} label={label}>
        {(id) =>
          kind === "numbers" ? (
            <ParsedArea
              id={id}
              value={value}
              format={(list) => list.replace(/^\[|\]$/g, "")}
              parse={toList}
              onChange={set}
            />
          ) : (
            <textarea
              id={id}
              rows={key === "current" || key === "criterion" ? 2 : 6}
              className={key === "current" ? "mono" : undefined}
              placeholder={key === "current" ? "None yet" : undefined}
              value={value}
              onChange={(event) => set(event.target.value)}
            />
          )
        }
      </Field>
    );
  }

  const present = task.fields.filter(({ key }) => key in state);
  if (!task.shareKey || !(task.shareKey in state)) return present.map(control);

  const isOwn = ({ key }: FieldSpec) => key === task.shareKey || key === "current";
  return (
    <>
      {present.filter(isOwn).map(control)}
      <details>
        <summary>The whole input</summary>
        <div className="stack">{present.filter((field) => !isOwn(field)).map(control)}</div>
      </details>
    </>
  );
}
