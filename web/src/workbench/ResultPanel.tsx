import { useState } from "react";
import type { Reading, State } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { scoreText } from "../graph/names";
import { CodeBlock } from "../ui/CodeBlock";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { plural } from "../ui/plural";
import { Segmented } from "../ui/Segmented";
import type { Draft } from "./bench";
import { describe, resultOf } from "./outcome";
import { ReplyReading } from "./ReplyReading";
import { StateCard } from "./StateCard";
import { type Outcome, parseReplies, type Question } from "./steps";

interface Props {
  question: Question;
  inputNames: string[];
  replies: Draft[];
  reading: Reading;
  onReading(reading: Reading): void;
  onCarry(states: State[]): void;
}

const READINGS = { tolerant: "Tolerant", strict: "Strict" };
const VIEWS = { cards: "Cards", json: "JSON" };

export function ResultPanel(props: Props) {
  const { question, replies, reading, onReading } = props;
  const [view, setView] = useState<keyof typeof VIEWS>("cards");
  const texts = replies.map((reply) => reply.text).filter((text) => text.trim());
  const parsed = texts.length > 0 && attempt(() => parseReplies(question, texts, reading));

  return (
    <Panel
      title="Thoughts"
      number={4}
      actions={
        <>
          <Segmented label="Reading" options={READINGS} value={reading} onChange={onReading} />
          <Segmented label="Show thoughts as" options={VIEWS} value={view} onChange={setView} />
        </>
      }
    >
      {!parsed ? (
        <div className="empty">
          <strong>No replies yet</strong>
          <p>Paste or fetch a reply, and the thoughts read from it appear here.</p>
          <p>Tolerant reading takes what a person would. Strict reading follows the paper's code.</p>
        </div>
      ) : !parsed.ok ? (
        <Notice tone="error">{parsed.message}</Notice>
      ) : (
        <>
          {view === "json" ? (
            <OutcomeJson outcome={parsed.value.outcome} />
          ) : (
            <OutcomeCards {...props} outcome={parsed.value.outcome} />
          )}
          {replies.map(
            (reply, index) =>
              reply.text.trim() && <ReplyReading key={reply.id} number={index + 1} {...{ question, reply, reading }} />,
          )}
        </>
      )}
    </Panel>
  );
}

function OutcomeJson({ outcome }: { outcome: Outcome }) {
  const json = JSON.stringify(resultOf(outcome), null, 2);
  return (
    <>
      <div className="row spread">
        <h3>Result</h3>
        <CopyButton text={json} label="Copy JSON" />
      </div>
      <CodeBlock label="Result as JSON" text={json} />
    </>
  );
}

function OutcomeCards({ outcome, question, inputNames, onCarry }: Props & { outcome: Outcome }) {
  if (outcome.kind !== "states") {
    const figures = outcome.kind === "scores" ? outcome.scores.map(scoreText) : [describe(question.task, outcome)];
    return figures.map((figure, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: a result is known only by its position
      <article className="card row spread" key={index}>
        <h4>{inputNames[index]}</h4>
        <output className="figure">{figure}</output>
      </article>
    ));
  }
  const { states } = outcome;
  return (
    <>
      <div className="row spread">
        <h3 aria-live="polite">{plural(states.length, "state")}</h3>
        {states.length > 1 && (
          <button type="button" className="primary" onClick={() => onCarry(states)}>
            Carry all on
          </button>
        )}
      </div>
      {states.map((state, index) => (
        <StateCard
          // biome-ignore lint/suspicious/noArrayIndexKey: a result is known only by its position
          key={index}
          task={question.task}
          state={state}
          title={question.step === "aggregate" ? inputNames.join(" + ") : undefined}
          only={states.length === 1}
          onCarry={() => onCarry([state])}
        />
      ))}
    </>
  );
}
