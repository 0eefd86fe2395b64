import { useState } from "react";
import type { State } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { Panel } from "../ui/Panel";
import { Segmented } from "../ui/Segmented";
import { type BenchProps, changeEntry, type Entry, inputsOf } from "./bench";
import { ParsedArea } from "./ParsedArea";
import { removeDocument } from "./removals";
import { StateFields } from "./StateFields";

const VIEWS = { fields: "Fields", json: "JSON" };

function parseState(text: string): State {
  const parsed = attempt((): unknown => JSON.parse(text));
  if (!parsed.ok) throw new Error(`“State” is not valid JSON: ${parsed.message}`);
  const { value } = parsed;
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as State;
  throw new Error("“State” must be a JSON object, in curly brackets.");
}

export function InputPanel({ task, bench, update }: BenchProps) {
  const [view, setView] = useState<keyof typeof VIEWS>("fields");
  const inputs = inputsOf(bench);

  return (
    <Panel
      title="Input"
      number={1}
      actions={<Segmented label="Show input as" options={VIEWS} value={view} onChange={setView} />}
    >
      {inputs.map((entry) => {
        const onChange = (change: (entry: Entry) => Entry) => update((now) => changeEntry(now, entry.id, change));
        const onState = (state: State) => onChange((now) => ({ ...now, state }));
        return (
          <div className="stack input-state" key={`${task.classPrefix} ${entry.id}`}>
            {(entry !== bench.start || inputs.length > 1) && <h3>{entry.name}</h3>}
            {view === "fields" ? (
              <StateFields
                {...{ task, entry, onChange, onState }}
                onRemoveDocument={(index) => update((now) => removeDocument(now, entry, index))}
              />
            ) : (
              <ParsedArea
                {...{ entry, onChange }}
                label="State"
                value={entry.state}
                format={(state) => JSON.stringify(state, null, 2)}
                parse={parseState}
                onValue={onState}
              />
            )}
          </div>
        );
      })}
    </Panel>
  );
}
