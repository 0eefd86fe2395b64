import { useState } from "react";
import type { State } from "thoughtgraph";
import { Field } from "../ui/Field";
import { Panel } from "../ui/Panel";
import { ParsedArea } from "../ui/ParsedArea";
import { Segmented } from "../ui/Segmented";
import { type BenchProps, inputsOf, setState } from "./bench";
import { StateFields } from "./StateFields";

function parseState(text: string): State {
  const value: unknown = JSON.parse(text);
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as State;
  throw new Error("A state must be a JSON object.");
}

export function InputPanel({ task, bench, update }: BenchProps) {
  const [view, setView] = useState<"fields" | "json">("fields");
  const inputs = inputsOf(bench);
  const views = { fields: "Fields", json: "JSON" };

  return (
    <Panel
      title="Input"
      number={1}
      actions={<Segmented label="Show input as" options={views} value={view} onChange={setView} />}
    >
      {inputs.map((entry) => {
        const onChange = (state: State) => update((now) => setState(now, entry.id, state));
        return (
          <div className="stack input-state" key={`${task.classPrefix} ${entry.id}`}>
            {(entry !== bench.start || inputs.length > 1) && <h3>{entry.name}</h3>}
            {view === "fields" ? (
              <StateFields task={task} state={entry.state} onChange={onChange} />
            ) : (
              <Field label="State">
                {(id) => (
                  <ParsedArea
                    id={id}
                    value={entry.state}
                    format={(state) => JSON.stringify(state, null, 2)}
                    parse={parseState}
                    onChange={onChange}
                  />
                )}
              </Field>
            )}
          </div>
        );
      })}
    </Panel>
  );
}
