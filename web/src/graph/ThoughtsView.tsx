import { lazy, memo, Suspense, useContext, useDeferredValue, useMemo, useRef, useState } from "react";
import type { RunRequest, State, Thought } from "thoughtgraph";
import { Segmented } from "../ui/Segmented";
import { draftOf, Editing } from "./editing";
import { descentOf, familyOf, successorOf } from "./family";
import { Inspector } from "./Inspector";
import { Legend } from "./Legend";
import { STATUS_NAMES } from "./Mark";
import type { StepNames } from "./names";
import "./thoughts.css";

const GraphCanvas = lazy(() => import("./GraphCanvas"));
const ThoughtList = lazy(() => import("./ThoughtList"));

export interface ThoughtsViewProps {
  names: StepNames;
  /** The problem's. */
  input?: State;
  thoughts: Thought[];
  requests: RunRequest[];
  /** The requests that a model is answering now. */
  activeIds?: ReadonlySet<string>;
  /** The requests whose replies the user has edited. */
  editedIds?: ReadonlySet<string>;
  /** What the task's code counts in a score. */
  scoreCounts?: string;
}

const Thoughts = memo(function Thoughts({
  names,
  input,
  thoughts,
  requests,
  activeIds,
  editedIds,
  scoreCounts,
}: ThoughtsViewProps) {
  const stage = useRef<HTMLDivElement>(null);
  const [mode, setMode] = useState<"graph" | "list">("graph");
  const editing = useContext(Editing);
  // After a reload, the thought whose reply was being edited.
  const [selected, setSelected] = useState(() => {
    const drafted = requests.find((request) => draftOf(editing, request) !== undefined);
    if (!drafted) return undefined;
    return (
      thoughts.find(({ requestId }) => requestId === drafted.id) ?? thoughts.find(({ id }) => id === drafted.parents[0])
    );
  });
  const family = useMemo(() => familyOf(thoughts, requests, names, editedIds), [thoughts, requests, names, editedIds]);
  const thought = selected && successorOf(family, selected);
  const descent = useMemo(() => descentOf(family, thought?.id), [family, thought?.id]);

  function select(id: string | undefined) {
    setSelected(id === undefined ? undefined : family.byId.get(id));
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
              <ThoughtList
                names={names}
                input={input}
                thoughts={thoughts}
                editedIds={family.editedIds}
                selected={thought?.id}
                onSelect={select}
              />
            )}
          </Suspense>
        </div>
        {thought && (
          <Inspector
            thought={thought}
            input={input}
            family={family}
            descent={descent}
            activeIds={activeIds}
            onSelect={select}
            scoreCounts={scoreCounts}
          />
        )}
      </div>
      <p className="visually-hidden" aria-live="polite">
        {mode === "graph" && thought && `${names.thought(thought)}: ${STATUS_NAMES[thought.status]}`}
      </p>
    </div>
  );
});

/** A run's thoughts as a graph or a list, and the one that is selected. A large graph is redrawn in slices of time. */
export function ThoughtsView(props: ThoughtsViewProps) {
  return <Thoughts {...useDeferredValue(props)} />;
}
