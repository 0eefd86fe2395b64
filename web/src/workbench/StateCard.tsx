import type { State } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { Notice } from "../ui/Notice";
import type { Candidate } from "./carry";
import { gistOf, rankedItems } from "./outcome";
import { RankedItems } from "./RankedItems";
import { isUnsolved, type Task, textOf } from "./tasks";

interface Props {
  task: Task;
  candidate: Candidate;
  only: boolean;
  isDoubtful: boolean;
  onCarry(): void;
}

function countsIn(text: string): [string, unknown][] {
  if (!text.startsWith("{")) return [];
  const parsed = attempt(() => Object.entries(JSON.parse(text) as object));
  return parsed.ok ? parsed.value : [];
}

function Content({ task, state }: { task: Task; state: State }) {
  const ranked = rankedItems(state);
  if (ranked) return <RankedItems items={ranked} />;
  const gist = gistOf(task, state);
  if (["", "{}", "[]"].includes(gist)) return <p className="gist hint">The reply lists nothing.</p>;
  const counts = countsIn(gist);
  if (counts.length === 0) return <p className={/^[[{]/.test(gist) ? "gist mono" : "gist"}>{gist}</p>;
  return (
    <ul className="counts">
      {counts.map(([keyword, count]) => (
        <li key={keyword}>
          {keyword} <strong>{textOf(count)}</strong>
        </li>
      ))}
    </ul>
  );
}

export function StateCard({ task, candidate: { name, state }, only, isDoubtful, onCarry }: Props) {
  return (
    <article className="card">
      <header className="row">
        <h4>{name}</h4>
        {isUnsolved(state) && <span className="badge">To solve</span>}
        <button type="button" className={only && !isDoubtful ? "primary" : undefined} onClick={onCarry}>
          Carry on
        </button>
      </header>
      <Content task={task} state={state} />
      {isDoubtful && (
        <Notice tone="warning">The reply does not mark this as the merged document. Check that it is one.</Notice>
      )}
    </article>
  );
}
