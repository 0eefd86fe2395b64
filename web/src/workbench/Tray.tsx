import { useState } from "react";
import { type BenchProps, discard, inputsOf, toggle } from "./bench";
import { gistOf } from "./outcome";
import { STEPS } from "./steps";

export function Tray({ task, bench, update }: BenchProps) {
  const inputs = inputsOf(bench);
  const [showUsed, setShowUsed] = useState(false);
  const used = bench.carried.filter((entry) => entry.used && !inputs.includes(entry));
  const shown = bench.carried.filter((entry) => showUsed || !used.includes(entry));

  return (
    <section className="tray" aria-label="Tray">
      <h2 className="label">Tray</h2>
      <ul>
        {[bench.start, ...shown].map((entry) => (
          <li key={entry.id} className={entry.used ? "chip used" : "chip"} ref={inputs[0] === entry ? reveal : null}>
            <label title={entry.name}>
              <input
                type={STEPS[bench.step].takesMany ? "checkbox" : "radio"}
                name="tray"
                checked={inputs.includes(entry)}
                onChange={() => update((now) => toggle(now, entry.id))}
              />
              <span>
                <strong>{entry.name}</strong>
                <small>{gistOf(task, entry.state) || "The whole input"}</small>
              </span>
            </label>
            {entry !== bench.start && (
              <button
                type="button"
                className="quiet"
                aria-label={`Remove ${entry.name}`}
                onClick={() => update((now) => discard(now, entry.id))}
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
    </section>
  );
}

/** Scrolls the tray, and not the page, to a chip. */
function reveal(chip: HTMLLIElement | null) {
  const list = chip?.parentElement;
  if (!chip || !list) return;
  const offset = chip.offsetLeft - list.scrollLeft;
  const visible = offset >= 0 && offset + chip.offsetWidth <= list.clientWidth;
  if (!visible) list.scrollTo({ left: chip.offsetLeft });
}
