import type { ReactNode } from "react";
import type { Note } from "thoughtgraph";
import { NOTES_PREDATE_REVIEW } from "../../../common/answer-text";
import { type Downloadable, Downloads } from "../export/Downloads";
import { scriptFor } from "../export/script";
import type { StepNames } from "../graph/names";
import type { Session, Snapshot } from "../run/session";
import { CopyButton } from "../ui/CopyButton";
import { plural } from "../ui/plural";
import { Some } from "../ui/Some";
import { isNothingRead } from "./unread";
import "./answer.css";

export interface AnswerProps {
  session: Session;
  snapshot: Snapshot;
  /** For "Copy as code": any `import` lines, then the expression that makes the model. Never a key. */
  source?: { code: string };
}

function NoteList({ notes, names }: { notes: Note[]; names: StepNames }) {
  const lines = notes.map(({ step, message }) => {
    const where = step ? names.around(step) : "";
    return where && !message.includes(`“${where}`) ? `${where}: ${message}` : message;
  });
  return (
    <Some items={[...new Set(lines)]} first={5}>
      {(shown) => (
        <ul className="answer-notes">
          {shown.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </Some>
  );
}

function shortfallOf(snapshot: Snapshot, hasAnswer: boolean): string {
  if (!isNothingRead(snapshot))
    return hasAnswer ? "This answer is incomplete. It is the best that the run found." : "The run is incomplete.";
  return hasAnswer
    ? "No reply could be read. What follows is not the model's answer: code made it from the input alone."
    : "No reply could be read.";
}

interface Props extends AnswerProps {
  /** A person has changed the answer since the run made its notes. */
  isReviewed: boolean;
  text: () => string;
  /** None if the run has no answer. */
  files: Downloadable[];
  children: ReactNode;
}

/** What stands around every kind of answer: the run's notes, and the ways to take the answer away. */
export function AnswerFrame({ session, snapshot, source, isReviewed, text, files, children }: Props) {
  const { names } = snapshot;
  const { status, notes, answer } = snapshot.result;
  const hasAnswer = status === "waiting" || (answer !== null && answer !== undefined);
  return (
    <div className="answer stack">
      {status === "incomplete" && (
        <div className="notice warning answer-incomplete">
          <strong>{shortfallOf(snapshot, files.length > 0)}</strong>
          {isReviewed && <p>{NOTES_PREDATE_REVIEW}</p>}
          <NoteList names={names} notes={notes} />
        </div>
      )}
      <div className="row spread">
        <div className="row">
          {hasAnswer && files.length > 0 && <CopyButton text={text} label="Copy answer" />}
          <CopyButton text={() => scriptFor(session.problem, source?.code)} label="Copy as code" />
        </div>
        {hasAnswer && files.length > 0 && <Downloads files={files} />}
      </div>
      {children}
      {status === "done" && notes.length > 0 && (
        <details>
          <summary>
            {plural(notes.length, "note")} from the run{isReviewed && ", before the review"}
          </summary>
          <NoteList names={names} notes={notes} />
        </details>
      )}
    </div>
  );
}
