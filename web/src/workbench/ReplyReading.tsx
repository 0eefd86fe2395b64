import type { Reading } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { CodeBlock } from "../ui/CodeBlock";
import { Notice } from "../ui/Notice";
import { describe, differ, isFailure, type ReadReply, readReply } from "./outcome";
import type { Question } from "./steps";

interface Props {
  question: Question;
  read: ReadReply;
  number: number;
  reading: Reading;
  /** The JSON view is for programmers, so it gives each note's code. */
  asJson: boolean;
}

function Badge({ isAnswered, isDoubtful }: ReadReply) {
  if (!isAnswered) return <span className="badge bad">No complete answer</span>;
  return isDoubtful ? <span className="badge">Taken as it is</span> : <span className="badge good">Answer found</span>;
}

/** Where a reply's answer was found, what was repaired, and what the other reading makes of it. */
export function ReplyReading({ question, read, number, reading, asJson }: Props) {
  const { reply, notes, spans } = read;
  const otherReading = reading === "tolerant" ? "strict" : "tolerant";
  const other = attempt(() => readReply(question, reply, otherReading));
  const title = `How reply ${number} was read`;
  return (
    <section className="reading stack" aria-label={title}>
      <div className="row spread">
        <h3>{title}</h3>
        <Badge {...read} />
      </div>
      <CodeBlock label={`Text of reply ${number}`} text={reply.text} highlights={read.isAnswered ? spans : []} />
      {reply.truncated && <Notice tone="warning">The server cut this reply off at its length limit.</Notice>}
      {reply.refused && <Notice tone="warning">The model declined, or its provider's filter stopped it.</Notice>}
      {notes.map((note, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: notes can repeat
        <Notice key={index} tone={isFailure(note) ? "warning" : "info"}>
          {asJson && <code>{note.code}</code>} {note.message}
        </Notice>
      ))}
      {other.ok && differ(read, other.value) && (
        <div className="field">
          <h4 className="label">What {otherReading} reading would have taken</h4>
          <CodeBlock label={`Reply ${number} in ${otherReading} reading`} text={describe(question.task, other.value)} />
        </div>
      )}
    </section>
  );
}
