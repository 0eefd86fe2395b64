import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { State } from "thoughtgraph";
import { type Bench, type BenchProps, entriesOf, inputsOf, isInput, toggle } from "./bench";
import { gistOf } from "./outcome";
import { removeEntry, undoRemoval } from "./removals";
import { STEPS } from "./steps";
import { type Task, textOf } from "./tasks";

export function Tray({ task, bench, update }: BenchProps) {
  const list = useRef<HTMLUListElement>(null);
  const inputs = inputsOf(bench);
  const [showUsed, setShowUsed] = useState(false);
  const states = bench.carried.filter((entry) => !isInput(entry) && entry.origin === inputs[0].origin);
  const used = states.filter((entry) => entry.used && !inputs.includes(entry));
  const shown = [...entriesOf(bench).filter(isInput), ...states.filter((entry) => showUsed || !used.includes(entry))];
  const lastRemoval = bench.removals.at(-1);

  /** For a button that goes away when it is pressed: the focus moves to the chip that is nearest to `place`. */
  function updateAndFocus(change: (bench: Bench) => Bench, place: number) {
    flushSync(() => update(change));
    const chips = list.current?.querySelectorAll("input") ?? [];
    chips[Math.min(place, chips.length - 1)]?.focus();
  }

  return (
    <section className="tray" aria-label="Tray">
      <h2 className="label">Tray</h2>
      <ul ref={list}>
        {shown.map((entry, place) => (
          <li key={entry.id} className={entry.used ? "chip used" : "chip"} ref={inputs[0] === entry ? reveal : null}>
            <label title={entry.name}>
              <input
                type={STEPS[bench.step].takesMany ? "checkbox" : "radio"}
                name="tray"
                checked={inputs.includes(entry)}
                onChange={() => update((now) => toggle(now, entry))}
              />
              <span>
                <strong>{entry.name}</strong>
                <small>
                  {gistOf(task, entry.state) ||
                    (entry === bench.start ? "The whole input" : inputText(task, entry.state))}
                </small>
              </span>
            </label>
            {entry !== bench.start && (
              <button
                type="button"
                className="quiet"
                aria-label={`Remove ${entry.name}`}
                onClick={() => updateAndFocus((now) => removeEntry(now, entry), place)}
              >
                ×
              </button>
            )}
          </li>
        ))}
        {bench.carried.length === 0 && <li className="hint">States that you carry on wait here for the next step.</li>}
      </ul>
      {used.length > 0 && (
        <button type="button" className="quiet" onClick={() => setShowUsed(!showUsed)}>
          {showUsed ? "Hide" : "Show"} {used.length} used
        </button>
      )}
      {lastRemoval && (
        <button
          type="button"
          className="undo"
          onClick={() => (bench.removals.length > 1 ? update(undoRemoval) : updateAndFocus(undoRemoval, 0))}
        >
          Undo removing {lastRemoval.name}
        </button>
      )}
    </section>
  );
}

function inputText(task: Task, state: State): string {
  const key = task.fields.find((field) => field.key in state)?.key ?? "";
  return [state[key]].flat().map(textOf).join(", ");
}

/** Scrolls the tray, and not the page, to a chip. */
function reveal(chip: HTMLLIElement | null) {
  const list = chip?.parentElement;
  if (!chip || !list) return;
  const offset = chip.offsetLeft - list.scrollLeft;
  const visible = offset >= 0 && offset + chip.offsetWidth <= list.clientWidth;
  if (!visible) list.scrollTo({ left: chip.offsetLeft });
}
