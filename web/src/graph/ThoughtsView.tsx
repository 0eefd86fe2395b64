import { lazy, Suspense, useMemo, useRef, useState } from "react";
import type { RunRequest, Thought } from "thoughtgraph";
import { Segmented } from "../ui/Segmented";
import type { Status } from "./cards";
import { descentOf, type Family, familyOf, isWaiting, winningScores } from "./family";
import { Inspector } from "./Inspector";
import { Mark, STATUS_MEANINGS, STATUS_NAMES } from "./Mark";
import { thoughtName } from "./names";
import "./thoughts.css";

const GraphCanvas = lazy(() => import("./GraphCanvas"));
const ThoughtList = lazy(() => import("./ThoughtList"));

export interface ThoughtsViewProps {
  thoughts: Thought[];
  requests: RunRequest[];
  /** The requests that a model is answering now. */
  activeIds?: ReadonlySet<string>;
  onReplace?: (requestId: string, text: string) => void;
}

function Legend({ family }: { family: Family }) {
  const unjudged = [...family.judgements.values()].filter((requests) => requests.some(isWaiting)).length;
  const winning = winningScores(family);
  const counts = { kept: 0, beaten: 0, rejected: 0, waiting: 0 };
  for (const { status } of family.byId.values()) counts[status]++;
  return (
    <ul className="thoughts-legend" aria-label="Legend">
      {(Object.keys(counts) as Status[]).map((status) => (
        <li key={status} title={STATUS_MEANINGS[status]}>
          <Mark status={status} />
          {STATUS_NAMES[status]} <strong>{counts[status].toLocaleString("en")}</strong>
        </li>
      ))}
      {unjudged > 0 && (
        <li>
          <Mark status="unjudged" />
          To be judged <strong>{unjudged.toLocaleString("en")}</strong>
        </li>
      )}
      {winning && <li>{winning} scores win</li>}
    </ul>
  );
}

/** A run's thoughts as a graph or a list, and the one that is selected. */
export function ThoughtsView({ thoughts, requests, activeIds, onReplace }: ThoughtsViewProps) {
  const stage = useRef<HTMLDivElement>(null);
  const [mode, setMode] = useState<"graph" | "list">("graph");
  const [selectedId, setSelectedId] = useState<string>();
  const family = useMemo(() => familyOf(thoughts, requests), [thoughts, requests]);
  // A waiting thought has its request's id. If the reply splits, its first part takes over.
  const thought =
    selectedId === undefined ? undefined : (family.byId.get(selectedId) ?? family.byId.get(`${selectedId}.0`));
  const descent = useMemo(() => descentOf(family, thought?.id), [family, thought?.id]);

  function select(id: string | undefined) {
    setSelectedId(id);
    if (id === undefined) stage.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears Escape from the controls inside it
    <div className="thoughts" onKeyDown={(event) => event.key === "Escape" && thought && select(undefined)}>
      <div className="thoughts-bar">
        <Segmented
          label="Show thoughts as"
          options={{ graph: "Graph", list: "List" }}
          value={mode}
          onChange={setMode}
        />
        <Legend family={family} />
        <span className="hint">
          {thought ? "" : `Select a thought to see its ${requests.length > 0 ? "prompt and reply" : "state"}.`}
        </span>
      </div>
      <div className="thoughts-body">
        <div className="thoughts-stage" ref={stage}>
          <Suspense fallback={<p className="empty">Loading…</p>}>
            {thoughts.length === 0 ? (
              <p className="empty">No thoughts yet.</p>
            ) : mode === "graph" ? (
              <GraphCanvas
                family={family}
                activeIds={activeIds}
                selected={thought?.id}
                descent={descent}
                onSelect={select}
              />
            ) : (
              <ThoughtList thoughts={thoughts} selected={thought?.id} onSelect={select} />
            )}
          </Suspense>
        </div>
        {thought && (
          <Inspector
            thought={thought}
            family={family}
            descent={descent}
            activeIds={activeIds}
            onSelect={select}
            onReplace={onReplace}
          />
        )}
      </div>
      <p className="visually-hidden" aria-live="polite">
        {mode === "graph" && thought && `${thoughtName(thought)}: ${STATUS_NAMES[thought.status]}`}
      </p>
    </div>
  );
}
