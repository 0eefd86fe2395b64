import { useState } from "react";
import type { Reading } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { CodeBlock } from "../ui/CodeBlock";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { plural } from "../ui/plural";
import { Segmented } from "../ui/Segmented";
import { type Bench, type Draft, inputsOf } from "./bench";
import { type Candidate, candidatesFrom } from "./carry";
import { inUsersWords } from "./checks";
import { type ReadReply, ratingText, readReply, resultOf, verdictText } from "./outcome";
import { ReplyReading } from "./ReplyReading";
import { StateCard } from "./StateCard";
import { type Outcome, parseReplies, type Question } from "./steps";

interface Props {
  question: Question;
  bench: Bench;
  hasPrompt: boolean;
  replies: Draft[];
  reading: Reading;
  onReading(reading: Reading): void;
  onCarry(candidates: Candidate[]): void;
}

const READINGS = { tolerant: "Tolerant", strict: "Strict" };
const VIEWS = { cards: "Cards", json: "JSON" };

export function ResultPanel(props: Props) {
  const [view, setView] = useState<keyof typeof VIEWS>("cards");
  return (
    <Panel
      title="Thoughts"
      number={4}
      actions={
        <>
          <Segmented label="Reading" options={READINGS} value={props.reading} onChange={props.onReading} />
          <Segmented label="Show thoughts as" options={VIEWS} value={view} onChange={setView} />
        </>
      }
    >
      {!props.hasPrompt ? (
        <div className="empty">
          <strong>No prompt yet</strong>
          <p>Replies are read once this step has a prompt.</p>
        </div>
      ) : props.replies.some((reply) => reply.text.trim()) ? (
        <Results {...props} asJson={view === "json"} />
      ) : (
        <div className="empty">
          <strong>No replies yet</strong>
          <p>Paste or fetch a reply, and the thoughts read from it appear here.</p>
          <p>Tolerant reading takes what a person would. Strict reading follows the paper's code.</p>
        </div>
      )}
    </Panel>
  );
}

function Results({ asJson, ...props }: Props & { asJson: boolean }) {
  const { question, bench, replies, reading } = props;
  const parsed = attempt(() => {
    const read = replies.filter((reply) => reply.text.trim()).map((reply) => readReply(question, reply, reading));
    // For a reply with no answer a parser gives "{}", 0 or false, which would pass for a result.
    const answered = read.filter((each) => each.isAnswered);
    const texts = answered.map(({ reply }) => reply.text);
    return { read, answered, outcome: texts.length > 0 && parseReplies(question, texts, reading).outcome };
  });
  if (!parsed.ok) return <Notice tone="error">{inUsersWords(parsed.message, question, inputsOf(bench))}</Notice>;

  const { read, answered, outcome } = parsed.value;
  const numberOf = ({ reply }: ReadReply) => replies.indexOf(reply) + 1;
  const leftOut = read.filter((each) => !each.isAnswered).map(numberOf);
  return (
    <>
      {leftOut.length > 0 && (
        <Notice tone="warning">
          No answer could be read from {leftOut.length > 1 ? "replies" : "reply"} {leftOut.join(", ")}.{" "}
          {outcome ? "The result comes from the rest." : "Correct it, or ask again."}
        </Notice>
      )}
      {outcome && (asJson ? <OutcomeJson outcome={outcome} /> : <OutcomeCards {...props} {...{ outcome, answered }} />)}
      {read.map((each) => (
        <ReplyReading key={each.reply.id} number={numberOf(each)} read={each} {...{ question, reading, asJson }} />
      ))}
    </>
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

function OutcomeCards(props: Props & { outcome: Outcome; answered: ReadReply[] }) {
  const { outcome, answered, question, bench, onCarry } = props;
  if (outcome.kind !== "states") {
    const figures = outcome.kind === "scores" ? outcome.scores.map(ratingText) : [verdictText(answered)];
    return inputsOf(bench).map(({ id, name }, index) => (
      <article className="card row spread" key={id}>
        <h4>{name}</h4>
        <output className="figure">{figures[index]}</output>
      </article>
    ));
  }
  const candidates = candidatesFrom(
    bench,
    answered.map((each) => ({ id: each.reply.id, states: each.outcome.kind === "states" ? each.outcome.states : [] })),
  );
  const doubted = answered.filter((each) => each.isDoubtful).map(({ reply }) => reply.id);
  return (
    <>
      <div className="row spread">
        <h3 aria-live="polite">{plural(candidates.length, "state")}</h3>
        {candidates.length > 1 && (
          <button type="button" className={doubted.length ? undefined : "primary"} onClick={() => onCarry(candidates)}>
            Carry all on
          </button>
        )}
      </div>
      {candidates.map((candidate) => (
        <StateCard
          key={candidate.name}
          task={question.task}
          candidate={candidate}
          only={candidates.length === 1}
          isDoubtful={doubted.some((id) => id === candidate.reply)}
          onCarry={() => onCarry([candidate])}
        />
      ))}
    </>
  );
}
