import { useEffect, useRef } from "react";
import { Quote } from "../ui/Quote";
import { Some } from "../ui/Some";
import { Stretch } from "../ui/Stretch";
import { ConflictCard } from "./ConflictCard";
import type { Selection } from "./DocumentText";
import { overlap, placeOf, spansOf, useMerge } from "./merge";

function Passages({ index }: { index: number }) {
  const { evidence, documents } = useMerge();
  const paragraph = evidence.paragraphs[index];
  if (!paragraph) return null;
  const { span, sources, passages = [] } = paragraph;
  const conflicts = [...evidence.conflicts.entries()].filter(([, each]) =>
    spansOf(each).some((at) => overlap(at, span)),
  );
  const versions = conflicts.flatMap(([, conflict]) => conflict.versions);
  const others = passages.filter(
    (passage) =>
      !versions.some(
        (version) =>
          version.source === passage.source &&
          version.span?.start === passage.span.start &&
          version.span.end === passage.span.end,
      ),
  );
  const names = sources.map((source) => documents[source]?.name).join(", ");
  return (
    <>
      {conflicts.map(([at]) => (
        <ConflictCard key={at} index={at} inPlace />
      ))}
      {passages.length === 0 && <p>{names ? `It draws on ${names}.` : "No source was found for this paragraph."}</p>}
      <Some items={[...others.entries()]} first={6} more={50}>
        {(shown) =>
          shown.map(([at, passage]) => (
            <Quote key={at} label={placeOf(documents, passage)}>
              <Stretch
                text={documents[passage.source]?.text.slice(passage.span.start, passage.span.end) ?? ""}
                head={1500}
              />
            </Quote>
          ))
        }
      </Some>
    </>
  );
}

/** What the sources say where the selected paragraph stands. */
export function SourcePassages({ selection }: { selection: Selection | undefined }) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selection) box.current?.scrollIntoView({ block: "nearest" });
  }, [selection]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard
    <section ref={box} className="source-passages" aria-label="Source passages" aria-live="polite" tabIndex={0}>
      {selection ? (
        <Passages key={selection.index} index={selection.index} />
      ) : (
        <p className="hint">Select a paragraph, by a click or with the arrow keys, to see its source passages.</p>
      )}
    </section>
  );
}
