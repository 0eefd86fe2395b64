import type { State } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { gistOf } from "./outcome";
import { partName, type Task, textOf } from "./tasks";

interface Props {
  task: Task;
  state: State;
  title: string | undefined;
  only: boolean;
  onCarry(): void;
}

function countsIn(text: string): [string, unknown][] {
  if (!text.startsWith("{")) return [];
  const parsed = attempt(() => Object.entries(JSON.parse(text) as object));
  return parsed.ok ? parsed.value : [];
}

export function StateCard({ task, state, title, only, onCarry }: Props) {
  const gist = gistOf(task, state);
  const counts = countsIn(gist);
  return (
    <article className="card">
      <header className="row">
        <h4>{title ?? (partName(state) || "Answer")}</h4>
        {"phase" in state && <span className="badge">phase {textOf(state.phase)}</span>}
        <button type="button" className={only ? "primary" : undefined} onClick={onCarry}>
          Carry on
        </button>
      </header>
      {counts.length > 0 ? (
        <ul className="counts">
          {counts.map(([keyword, count]) => (
            <li key={keyword}>
              {keyword} <strong>{textOf(count)}</strong>
            </li>
          ))}
        </ul>
      ) : (
        <p className={/^[[{]/.test(gist) ? "gist mono" : "gist"}>{gist || "Empty"}</p>
      )}
    </article>
  );
}
