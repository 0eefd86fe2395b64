import type { State } from "thoughtgraph";
import { Field } from "../ui/Field";
import { DocumentFields } from "./DocumentFields";
import { rankedItems } from "./outcome";
import { type EntryProps, ParsedArea } from "./ParsedArea";
import { RankedItems } from "./RankedItems";
import { type FieldSpec, isUnsolved, type Task, textOf } from "./tasks";

interface Props extends EntryProps {
  task: Task;
  onState(state: State): void;
  onRemoveDocument(index: number): void;
}

/** Spells typed numbers as the list that a state holds. */
function toList(text: string): string {
  const items = text.split(/[\s,;[\]]+/).filter(Boolean);
  const bad = items.find((item) => !/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(item));
  if (bad) throw new Error(`“${bad}” is not a number such as 7, -3 or 0.5.`);
  return `[${items.join(", ")}]`;
}

export function StateFields({ task, entry, onChange, onState, onRemoveDocument }: Props) {
  const { state } = entry;

  function set(key: string, value: unknown) {
    // The prompt for an unsorted part is made from its answer.
    const isAnswerToo = key === task.shareKey && isUnsolved(state) && state.current;
    onState({ ...state, [key]: value, ...(isAnswerToo ? { current: value } : {}) });
  }

  function control({ key, label, kind }: FieldSpec) {
    if (kind === "documents") {
      return <DocumentFields key={key} state={state} onChange={onState} onRemove={onRemoveDocument} />;
    }
    const shared = { label, entry, onChange, onValue: (value: unknown) => set(key, value) };
    if (kind === "lines") {
      return (
        <ParsedArea<unknown>
          key={key}
          {...shared}
          value={state[key]}
          format={(items) => [items].flat().map(textOf).join("\n")}
          parse={(text) => text.split("\n").filter((line) => line.trim())}
        />
      );
    }
    const value = textOf(state[key]);
    if (kind === "numbers") {
      return (
        <ParsedArea<string>
          key={key}
          {...shared}
          value={value}
          format={(list) => list.replace(/^\[|\]$/g, "")}
          parse={toList}
        />
      );
    }
    const ranked = key === "current" && rankedItems(state);
    return (
      <Field key={key} label={label}>
        {(id) => (
          <>
            <textarea
              id={id}
              rows={key === "current" || key === "criterion" ? 2 : 6}
              className={key === "current" ? "mono" : undefined}
              placeholder={key === "current" ? "None yet" : undefined}
              value={value}
              onChange={(event) => set(key, event.target.value)}
            />
            {ranked && <RankedItems items={ranked} />}
          </>
        )}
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
