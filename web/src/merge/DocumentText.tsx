import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { useMerge } from "./merge";
import { pagesOf } from "./pages";
import { TextPage } from "./TextPage";

export interface Selection {
  /** Into the evidence's paragraphs. */
  index: number;
  /** It was not chosen by a click on it, so it may be out of sight. */
  reveal?: boolean;
}

interface Props {
  selection: Selection | undefined;
  onSelect(selection: Selection | undefined): void;
}

/** The merged text. Of a long one, only the pages that the user has reached are drawn. */
export function DocumentText({ selection, onSelect }: Props) {
  const { text, evidence } = useMerge();
  const { paragraphs } = evidence;
  const box = useRef<HTMLElement>(null);
  const pages = useMemo(() => pagesOf(text), [text]);
  const selected = selection && paragraphs[selection.index]?.span;
  const [shown, setShown] = useState({ first: 0, last: 0, around: undefined as Selection | undefined });
  if (shown.around !== selection) {
    const wanted = selected ? pages.findIndex(({ end }) => end > selected.start) : shown.first;
    const isNear = wanted >= shown.first - 1 && wanted <= shown.last + 1;
    const [first, last] = isNear ? [Math.min(shown.first, wanted), Math.max(shown.last, wanted)] : [wanted, wanted];
    setShown({ first: Math.max(first, 0), last: Math.max(last, 0), around: selection });
  }
  // A decision may leave fewer pages.
  const last = Math.min(shown.last, pages.length - 1);
  const first = Math.min(shown.first, last);

  useEffect(() => {
    if (!selection?.reveal) return;
    box.current?.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
    box.current?.scrollIntoView({ block: "nearest" });
    box.current?.focus({ preventScroll: true });
  }, [selection]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") return onSelect(undefined);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.shiftKey || paragraphs.length === 0) return;
    event.preventDefault();
    const top = pages[first]?.start ?? 0;
    const index = selection ? selection.index + step : paragraphs.findIndex(({ span }) => span.end > top);
    onSelect({ index: Math.max(0, Math.min(index, paragraphs.length - 1)), reveal: true });
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard
    <article ref={box} className="merged-text" aria-label="Merged document" tabIndex={0} onKeyDown={onKeyDown}>
      {first > 0 && (
        <button type="button" onClick={() => setShown({ ...shown, first: first - 1 })}>
          Show earlier ({first.toLocaleString("en")} left)
        </button>
      )}
      {[...pages.entries()].slice(first, last + 1).map(([number, page]) => (
        <TextPage key={number} page={page} selected={selected} onSelect={(index) => onSelect({ index })} />
      ))}
      {last < pages.length - 1 && (
        <button type="button" onClick={() => setShown({ ...shown, last: last + 1 })}>
          Show more ({(pages.length - 1 - last).toLocaleString("en")} left)
        </button>
      )}
    </article>
  );
}
