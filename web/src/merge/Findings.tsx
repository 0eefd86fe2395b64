import { type ReactNode, useMemo } from "react";
import type { DroppedPassage, Passage } from "thoughtgraph";
import { Quote } from "../ui/Quote";
import { Some } from "../ui/Some";
import { Stretch } from "../ui/Stretch";
import { singleClick } from "../ui/single-click";
import { ConflictCard } from "./ConflictCard";
import { overlap, placeOf, standing, useMerge } from "./merge";
import { Differing, InContext, ShowButton } from "./Quotes";

const REASONS: Record<DroppedPassage["reason"], string> = {
  same: "another passage says the same",
  covered: "another passage covers it",
  outranked: "it gave way in a conflict",
  instruction: "the instruction leaves it out",
  emptied: "nothing is left under this heading",
};
const DECIDERS: Record<DroppedPassage["by"], string> = {
  code: "found by code",
  judge: "says the judge",
  prefer: "by your preference",
  review: "by your decision",
};

interface GroupProps<T> {
  title: string;
  items: T[];
  /** How many still want a look. */
  open?: number;
  /** It is listed even when it is empty. */
  always?: boolean;
  first?: number;
  children(item: T, index: number): ReactNode;
}

function Group<T>({ title, items, open = items.length, always, first = 6, children }: GroupProps<T>) {
  if (items.length === 0 && !always) return null;
  const [all, left] = [items.length.toLocaleString("en"), open.toLocaleString("en")];
  const count = items.length === 0 ? "none found" : open > 0 && open < items.length ? `${left} of ${all} open` : all;
  return (
    <section className="field" aria-label={title}>
      <h3 className="row spread">
        {title} <span className={open > 0 ? "badge bad" : "badge"}>{count}</span>
      </h3>
      <Some items={items} first={first} more={25}>
        {(shown) =>
          shown.length > 0 && (
            <ul>
              {[...shown.entries()].map(([index, item]) => (
                <li key={index}>{children(item, index)}</li>
              ))}
            </ul>
          )
        }
      </Some>
    </section>
  );
}

/** A passage may also be back because another decision brought its whole clause. */
function RestoreButton({ subject, restored }: { subject: string | undefined; restored?: boolean }) {
  const { decided, decide, undo } = useMerge();
  const isDecided = subject !== undefined && decided.has(subject);
  return (
    <>
      {restored && <span className="badge good">Restored</span>}
      {subject && (isDecided || !restored) && (
        <button type="button" onClick={singleClick(() => (isDecided ? undo([subject]) : decide({ subject })))}>
          {isDecided ? "Undo" : "Restore"}
        </button>
      )}
    </>
  );
}

function Dropped({ passage, index }: { passage: DroppedPassage; index: number }) {
  const { documents, subjects } = useMerge();
  const { text, reason, by, keptAs, restored } = passage;
  const actions = (
    <>
      <ShowButton span={keptAs} />
      <RestoreButton subject={subjects.dropped[index]} restored={restored} />
    </>
  );
  return (
    <div className="finding dropped">
      <Quote label={`${placeOf(documents, passage)}: ${REASONS[reason]}, ${DECIDERS[by]}`} actions={actions}>
        <Stretch text={text} />
      </Quote>
    </div>
  );
}

function ToRead({ passage }: { passage: Passage & { text: string } }) {
  const { documents, evidence } = useMerge();
  const place = useMemo(() => {
    const isIt = ({ source, span }: Passage) => source === passage.source && overlap(span, passage.span);
    return evidence.paragraphs.find(({ passages }) => passages?.some(isIt))?.span;
  }, [evidence, passage]);
  return (
    <div className="finding">
      <Quote label={placeOf(documents, passage)} actions={<ShowButton span={place} />}>
        <Stretch text={passage.text} />
      </Quote>
    </div>
  );
}

/** What code found by comparing the merged document with its sources. */
export function Findings() {
  const { text, evidence, documents, subjects } = useMerge();
  const { conflicts, lost, verified } = evidence;
  const { dropped, duplicates } = useMemo(() => {
    // What gave way to a decision is shown with its conflict.
    const all = [...(evidence.dropped ?? []).slice(0, subjects.dropped.length).entries()];
    const isDuplicate = ([, { reason, by }]: [number, DroppedPassage]) => reason === "same" && by === "code";
    return { dropped: all.filter((each) => !isDuplicate(each)), duplicates: all.filter(isDuplicate) };
  }, [evidence, subjects]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard
    <section className="findings" aria-label="Findings" tabIndex={0}>
      <section className="field" aria-label="Sources">
        <h3>Sources</h3>
        {[...documents.entries()].map(([index, { name }]) => (
          <p key={index}>
            <span className="source-number">{index + 1}</span> {name}
          </p>
        ))}
      </section>
      <Group
        title="Conflicts"
        items={conflicts}
        open={conflicts.filter(({ chosen }) => chosen === undefined).length}
        always
      >
        {(_, index) => <ConflictCard index={index} />}
      </Group>
      <Group title="Changed meaning" items={standing(evidence.changed)}>
        {({ kind, text: now, span, original }) => (
          <div className="finding">
            <Quote label={placeOf(documents, original)}>
              <Differing text={original.text} other={now} />
            </Quote>
            <Quote label={`The merge, with a changed ${kind}`} actions={<ShowButton span={span} />}>
              <Differing text={now} other={original.text} />
            </Quote>
          </div>
        )}
      </Group>
      <Group title="Lost" items={lost} open={lost.filter(({ restored }) => !restored).length} always>
        {(loss, index) => (
          <div className={loss.restored ? "finding settled" : "finding"}>
            <Quote
              label={`A ${loss.kind} in ${placeOf(documents, loss)}`}
              actions={<RestoreButton subject={subjects.lost[index]} restored={loss.restored} />}
            >
              <InContext text={documents[loss.source]?.text ?? ""} span={loss.span} />
            </Quote>
          </div>
        )}
      </Group>
      <Group title="In no source" items={standing(evidence.unsupported)} always>
        {({ span }) => (
          <div className="finding">
            <Quote label="The merge" actions={<ShowButton span={span} />}>
              <InContext text={text} span={span} />
            </Quote>
          </div>
        )}
      </Group>
      <Group title="Broken references" items={standing(evidence.references)}>
        {({ span, target }) => (
          <div className="finding">
            <Quote
              label={target ? "It may now lead to another clause" : "The clause that it meant is gone"}
              actions={
                <>
                  <ShowButton span={span} />
                  <ShowButton span={target}>Show what it meant</ShowButton>
                </>
              }
            >
              <InContext text={text} span={span} />
            </Quote>
          </div>
        )}
      </Group>
      <Group title="Left to read" items={verified?.toRead ?? []}>
        {(passage) => <ToRead passage={passage} />}
      </Group>
      <Group title="Dropped" items={dropped} open={0}>
        {([index, passage]) => <Dropped passage={passage} index={index} />}
      </Group>
      <Group title="Duplicates" items={duplicates} open={0} first={0}>
        {([index, passage]) => <Dropped passage={passage} index={index} />}
      </Group>
    </section>
  );
}
