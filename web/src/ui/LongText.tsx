import { useEffect, useRef, useState } from "react";
import type { Span } from "thoughtgraph";
import "./text.css";

interface Props {
  label: string;
  text: string;
  /** In order. */
  highlights?: readonly Span[];
  /** The highlight to show: the first unless given, none if `null`. */
  focus?: Span | null;
  prose?: boolean;
  /** What to call its pages, where the text has others of its own. */
  unit?: string;
}

const PAGE = 20_000;

/** Plain text of any length, a page at a time. It opens at its highlight. */
export function LongText({ label, text, highlights = [], focus = highlights[0], prose, unit = "Page" }: Props) {
  const box = useRef<HTMLElement>(null);
  const target = focus?.start;
  const [turned, setTurned] = useState<{ page: number; from: Span | null | undefined }>();
  const pages = Math.max(1, Math.ceil(text.length / PAGE));
  const wanted = turned && turned.from?.start === target ? turned.page : Math.floor((target ?? 0) / PAGE);
  const page = Math.min(wanted, pages - 1);

  // A page ends after any short highlight, or surrogate pair, that it has begun.
  const cut = (at: number) => {
    const across = highlights.find(({ start, end }) => start < at && at < end && end - at < PAGE / 2);
    return across?.end ?? (/[\uDC00-\uDFFF]/.test(text.charAt(at)) ? at + 1 : at);
  };
  const [first, last] = [cut(page * PAGE), cut((page + 1) * PAGE)];

  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads the marks that these two decide
  useEffect(() => {
    const mark = box.current?.querySelector<HTMLElement>("mark.current");
    box.current?.scrollTo({ top: mark ? mark.offsetTop - box.current.clientHeight / 3 : 0 });
  }, [target, page]);

  let position = first;
  const pieces = highlights.flatMap(({ start, end }) => {
    const [from, to] = [Math.max(start, position), Math.min(end, last)];
    if (to <= from) return [];
    const before = text.slice(position, from);
    position = to;
    return [
      before,
      <mark key={from} className={start === target ? "current" : undefined}>
        {text.slice(from, to)}
      </mark>,
    ];
  });

  return (
    <div className="long-text">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard */}
      <section ref={box} className={prose ? "code prose" : "code"} aria-label={label} tabIndex={0}>
        {pieces}
        {text.slice(position, last)}
      </section>
      {pages > 1 && (
        <div className="row hint">
          <button type="button" disabled={page === 0} onClick={() => setTurned({ page: page - 1, from: focus })}>
            Earlier
          </button>
          <button
            type="button"
            disabled={page === pages - 1}
            onClick={() => setTurned({ page: page + 1, from: focus })}
          >
            Later
          </button>
          {unit} {page + 1} of {pages}
        </div>
      )}
    </div>
  );
}
