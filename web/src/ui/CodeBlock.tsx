import { useEffect, useRef } from "react";
import type { Span } from "thoughtgraph";

interface Props {
  label: string;
  text: string;
  highlights?: Span[];
}

/** Plain text in a scrolling box, which opens at its first highlight. */
export function CodeBlock({ label, text, highlights = [] }: Props) {
  const box = useRef<HTMLElement>(null);
  const spans = [...highlights].sort((a, b) => a.start - b.start);
  const firstStart = spans[0]?.start;

  useEffect(() => {
    const mark = firstStart === undefined ? null : box.current?.querySelector("mark");
    if (mark) box.current?.scrollTo({ top: mark.offsetTop - box.current.clientHeight / 3 });
  }, [firstStart]);

  let position = 0;
  const pieces = spans.flatMap(({ start, end }) => {
    const from = Math.max(start, position);
    if (end <= from) return [];
    const before = text.slice(position, from);
    position = end;
    return [before, <mark key={from}>{text.slice(from, end)}</mark>];
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard
    <section ref={box} className="code" aria-label={label} tabIndex={0}>
      {pieces}
      {text.slice(position)}
    </section>
  );
}
