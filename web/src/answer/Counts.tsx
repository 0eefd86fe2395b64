import { useMemo, useState } from "react";
import type { Span } from "thoughtgraph";
import { sortedCounts } from "../../../common/answer-text";
import { LongText } from "../ui/LongText";
import { Some } from "../ui/Some";

export interface CountEvidence {
  positions?: Record<string, Span[]>;
  otherCase?: Record<string, Span[]>;
  groups?: Record<string, Record<string, number>>;
}

interface Props {
  answer: unknown;
  text: string;
  evidence: CountEvidence | undefined;
}

/** "US 3, USA 1" */
function spellingsOf(counts: Record<string, number>): string {
  return sortedCounts(counts)
    .map(([spelling, count]) => `${spelling}\u00a0${count.toLocaleString("en")}`)
    .join(", ");
}

/** A bar for each term. Choosing one steps through its places in the text. */
export function Counts({ answer, text, evidence }: Props) {
  const counts = useMemo(() => sortedCounts(answer), [answer]);
  const groups = useMemo(() => new Map(Object.entries(evidence?.groups ?? {})), [evidence?.groups]);
  const leftOut = Object.entries(evidence?.otherCase ?? {});
  const [choice, setChoice] = useState<{ term: string; isLeftOut: boolean; index: number }>();
  const term = (choice?.isLeftOut ? leftOut : counts).find(([each]) => each === choice?.term)?.[0];
  const showsLeftOut = term !== undefined && choice?.isLeftOut === true;
  const places = showsLeftOut ? evidence?.otherCase : evidence?.positions;
  const spans = useMemo(() => {
    const lists = Object.entries(places ?? {}).filter(([each]) => term === undefined || each === term);
    return lists.flatMap(([, list]) => list).sort((a, b) => a.start - b.start);
  }, [places, term]);
  const index = Math.min(choice?.index ?? 0, spans.length - 1);
  const most = Math.max(1, counts[0]?.[1] ?? 1);
  const move = (by: number) => choice && setChoice({ ...choice, index: (index + by + spans.length) % spans.length });

  function toggle(each: string, isLeftOut: boolean) {
    const isChosen = each === term && isLeftOut === showsLeftOut;
    return {
      "aria-pressed": isChosen,
      onClick: () => setChoice(isChosen ? undefined : { term: each, isLeftOut, index: 0 }),
    };
  }

  const nothing = <p className="hint">Nothing was counted in the text.</p>;
  if (counts.length === 0 && leftOut.length === 0) return nothing;
  return (
    <div className="counts-view">
      <div className="count-bars">
        {counts.length === 0 && nothing}
        <Some items={counts} first={50}>
          {(shown) => (
            <ul aria-label="Counts">
              {shown.map(([each, count]) => (
                <li key={each}>
                  <button type="button" title={each} {...toggle(each, false)}>
                    <span className="count-term">{each}</span>{" "}
                    <span
                      className="count-bar"
                      style={count > 0 ? { width: `${(100 * count) / most}%` } : { visibility: "hidden" }}
                    />
                    <strong>{count.toLocaleString("en")}</strong>
                  </button>
                  {groups.has(each) && <p className="hint count-spellings">{spellingsOf(groups.get(each) ?? {})}</p>}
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
                : `${term}: ${index + 1} of ${spans.length.toLocaleString("en")} ${showsLeftOut ? "in another case" : "in the text"}`}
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
        {leftOut.length > 0 && (
          <fieldset className="count-left-out">
            <legend className="label">Not counted, for their case</legend>
            <Some items={leftOut} first={20}>
              {(shown) =>
                shown.map(([each, list]) => (
                  <button key={each} type="button" {...toggle(each, true)}>
                    {each} <strong>{list.length.toLocaleString("en")}</strong>
                  </button>
                ))
              }
            </Some>
          </fieldset>
        )}
      </div>
    </div>
  );
}
