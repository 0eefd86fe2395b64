import { useRef } from "react";
import type { State, Thought } from "thoughtgraph";
import { LongText } from "../ui/LongText";
import { Some } from "../ui/Some";
import { Exchange, Notes } from "./Exchange";
import type { Family } from "./family";
import { Judgements } from "./Judgements";
import { Mark, STATUS_NAMES } from "./Mark";
import { sampleName, scoreText } from "./names";
import { Outcome } from "./Outcome";
import { Siblings } from "./Siblings";
import "./inspector.css";

interface Props {
  thought: Thought;
  input?: State;
  family: Family;
  descent: ReadonlySet<string>;
  activeIds?: ReadonlySet<string>;
  onSelect(id: string | undefined): void;
  scoreCounts?: string;
}

const SHORT_VALUE = 60;

/** On a narrow page the inspector opens below the graph, perhaps out of sight. */
function reveal(header: HTMLElement | null): void {
  const isBelow = header?.parentElement?.offsetLeft === 0;
  if (isBelow) header.scrollIntoView({ block: "nearest" });
}

function StateTable({ title, state }: { title: string; state: State }) {
  const entries = Object.entries(state).sort(([a], [b]) => Number(b === "current") - Number(a === "current"));
  if (entries.length === 0) return null;
  return (
    <div className="field">
      <h4 className="label">{title}</h4>
      <Some items={entries} first={20}>
        {(shown) => (
          <dl className="state-table">
            {shown.map(([key, value]) => {
              const text = typeof value === "string" && value ? value : JSON.stringify(value);
              return (
                <div key={key} className={text.length > SHORT_VALUE ? "long" : undefined}>
                  <dt>{key}</dt>
                  <dd>{text.length > SHORT_VALUE ? <LongText label={`${title}: ${key}`} text={text} /> : text}</dd>
                </div>
              );
            })}
          </dl>
        )}
      </Some>
    </div>
  );
}

export function Inspector({ thought, input, family, descent, activeIds, onSelect, scoreCounts }: Props) {
  const { title, place } = family.names.step(thought.step);
  const judgements = family.judgements.get(thought.id) ?? [];
  const ancestors = [...descent].slice(1).flatMap((id) => family.byId.get(id) ?? []);
  const { requestId, prompt, status } = thought;
  const closeButton = useRef<HTMLButtonElement>(null);

  function goTo(id: string) {
    // The button that was pressed is about to go, and the focus must not go with it.
    closeButton.current?.focus();
    onSelect(id);
  }

  return (
    <section className="inspector" aria-label="Selected thought">
      <header ref={reveal}>
        <h3>
          {title} <small>{[place, sampleName(thought).toLowerCase()].filter(Boolean).join(" · ")}</small>
        </h3>
        <button
          ref={closeButton}
          type="button"
          className="quiet"
          aria-label="Close the thought"
          onClick={() => onSelect(undefined)}
        >
          ✕
        </button>
      </header>
      <div className="inspector-body">
        <Siblings key={family.names.cardId(thought.step)} thought={thought} family={family} onSelect={onSelect} />
        <div className="stack" key={thought.id}>
          <p className="row verdict">
            <Mark status={status} />
            <strong>{STATUS_NAMES[status]}</strong>
            {thought.score !== undefined && <span className="badge">score {scoreText(thought.score)}</span>}
            {thought.valid !== undefined && (
              <span className={`badge ${thought.valid ? "good" : "bad"}`}>{thought.valid ? "valid" : "not valid"}</span>
            )}
            {thought.solved !== undefined && (
              <span className={`badge ${thought.solved ? "good" : "bad"}`}>
                {thought.solved ? "solved" : "not solved"}
              </span>
            )}
            {!requestId && thought.parents.length > 0 && <span className="badge">made by code</span>}
          </p>
          <Outcome thought={thought} family={family} scoreCounts={scoreCounts} onSelect={goTo} />
          <Notes notes={thought.notes} />
          {requestId !== undefined && prompt !== undefined && (
            <Exchange
              requestId={requestId}
              prompt={prompt}
              reply={thought.reply}
              span={thought.span}
              waiting={status === "waiting"}
              active={Boolean(activeIds?.has(requestId))}
              isEdited={family.editedIds.has(requestId)}
            />
          )}
          {judgements.length > 0 && (
            <div className="field judgements">
              <h4 className="label">How it was judged</h4>
              <Judgements requests={judgements} activeIds={activeIds} editedIds={family.editedIds} />
            </div>
          )}
          {input && thought.operation === "input" && <StateTable title="The problem's input" state={input} />}
          {thought.state && <StateTable title="State" state={thought.state} />}
          {ancestors.length > 0 && (
            <div className="field">
              <h4 className="label">Line of descent, nearest first</h4>
              <Some items={ancestors} first={20}>
                {(shown) => (
                  <ul className="descent" aria-label="Line of descent">
                    {shown.map((each) => (
                      <li key={each.id}>
                        <button type="button" className="quiet" onClick={() => goTo(each.id)}>
                          <Mark status={each.status} />
                          {family.names.thought(each)}
                        </button>
                      </li>
                    ))}
                  </ul>
                )}
              </Some>
            </div>
          )}
        </div>
      </div>
    </section>
  );
}
