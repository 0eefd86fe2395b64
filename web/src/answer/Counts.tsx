import { useMemo, useState } from "react";
import type { Span } from "thoughtgraph";
import { LongText } from "../ui/LongText";
import { Some } from "../ui/Some";
import { sortedCounts } from "./formats";

interface Props {
  answer: unknown;
  text: string;
  positions: Record<string, Span[]>;
}

/** A bar for each term. Choosing one steps through its places in the text. */
export function Counts({ answer, text, positions }: Props) {
  const counts = useMemo(() => sortedCounts(answer), [answer]);
  const [choice, setChoice] = useState<{ term: string; index: number }>();
  const term = counts.find(([each]) => each === choice?.term)?.[0];
  const spans = useMemo(() => {
    const lists = Object.entries(positions).filter(([each]) => term === undefined || each === term);
    return lists.flatMap(([, list]) => list).sort((a, b) => a.start - b.start);
  }, [positions, term]);
  const index = Math.min(choice?.index ?? 0, spans.length - 1);
  const most = Math.max(1, counts[0]?.[1] ?? 1);
  const move = (by: number) =>
    term !== undefined && setChoice({ term, index: (index + by + spans.length) % spans.length });

  if (counts.length === 0) return <p className="hint">Nothing was counted in the text.</p>;
  return (
    <div className="counts-view">
      <div className="count-bars">
        <Some items={counts} first={50}>
          {(shown) => (
            <ul aria-label="Counts">
              {shown.map(([each, count]) => (
                <li key={each}>
                  <button
                    type="button"
                    aria-pressed={each === term}
                    title={each}
                    onClick={() => setChoice(each === term ? undefined : { term: each, index: 0 })}
                  >
                    <span className="count-term">{each}</span>{" "}
                    <span className="count-bar" style={{ width: `${(100 * Math.max(0, count)) / most}%` }} />
                    <strong>{count.toLocaleString("en")}</strong>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Some>
      </div>
      <div className="field">
        <div className="row spread count-places">
          <span className="hint" aria-live="polite">
            {term === undefined
              ? "Select a bar to find its term in the text."
              : spans.length === 0
                ? `“${term}” was not found in the text.`
                : `${term}: ${index + 1} of ${spans.length.toLocaleString("en")} in the text`}
          </span>
          {term !== undefined && spans.length > 1 && (
            <div className="row">
              <button type="button" onClick={() => move(-1)}>
                Previous
              </button>
              <button type="button" onClick={() => move(1)}>
                Next
              </button>
            </div>
          )}
        </div>
        <LongText
          label="Counted text"
          prose
          text={text}
          highlights={spans}
          focus={term === undefined ? null : spans[index]}
        />
      </div>
    </div>
  );
}
