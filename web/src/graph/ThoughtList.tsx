import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useId, useMemo, useRef, useState } from "react";
import type { State, Thought } from "thoughtgraph";
import { gistOf } from "./gist";
import { Mark, STATUS_NAMES } from "./Mark";
import { type StepNames, scoreText } from "./names";

interface Props {
  names: StepNames;
  input?: State;
  thoughts: Thought[];
  editedIds: ReadonlySet<string>;
  selected?: string;
  onSelect(id: string): void;
}

const ROW_HEIGHT = 48;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** Every thought as a row. Only the rows in sight are drawn. */
export default function ThoughtList({ names, input, thoughts, editedIds, selected, onSelect }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState("");
  const rows = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    const textOf = (each: Thought) => `${each.status} ${names.thought(each)} ${gistOf(each, input)}`.toLowerCase();
    return wanted ? thoughts.filter((each) => textOf(each).includes(wanted)) : thoughts;
  }, [names, input, thoughts, query]);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const current = rows.findIndex((row) => row.id === selected);
  const items = list.getVirtualItems();

  // biome-ignore lint/correctness/useExhaustiveDependencies: rows that arrive above the selection must not scroll the list
  useEffect(() => {
    if (current >= 0) list.scrollToIndex(current);
  }, [selected]);

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    const next = move && rows[Math.max(0, Math.min(rows.length - 1, current + move))];
    if (!next) return;
    event.preventDefault();
    onSelect(next.id);
  }

  return (
    <div className="thought-list">
      <input
        type="search"
        aria-label="Filter thoughts"
        placeholder="Filter by status, step or how the state starts"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      {rows.length === 0 && <p className="empty">No thought matches.</p>}
      <div
        ref={scroller}
        role="listbox"
        aria-label="Thoughts"
        aria-activedescendant={items.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const thought = rows[index] as Thought;
            return (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus and takes the keys
              <div
                key={thought.id}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === current}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => onSelect(thought.id)}
              >
                <Mark status={thought.status} />
                <strong>{names.thought(thought)}</strong>
                <small>
                  {editedIds.has(thought.requestId ?? "") && "edited · "}
                  {thought.score !== undefined && `score ${scoreText(thought.score)} · `}
                  {STATUS_NAMES[thought.status]}
                </small>
                <code>{gistOf(thought, input) || thought.notes[0]?.message}</code>
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
