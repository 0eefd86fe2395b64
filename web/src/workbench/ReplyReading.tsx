import type { Reading, Reply } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { CodeBlock } from "../ui/CodeBlock";
import { Notice } from "../ui/Notice";
import { describe, differ, isFailure } from "./outcome";
import { parseReplies, type Question } from "./steps";

interface Props {
  question: Question;
  reply: Reply;
  number: number;
  reading: Reading;
}

/** Where a reply's answer was found, what was repaired, and what the other reading makes of it. */
export function ReplyReading({ question, reply, number, reading }: Props) {
  const otherReading = reading === "tolerant" ? "strict" : "tolerant";
  const chosen = attempt(() => parseReplies(question, [reply.text], reading));
  const other = attempt(() => parseReplies(question, [reply.text], otherReading));
  if (!chosen.ok) return <Notice tone="error">{chosen.message}</Notice>;

  const { outcome, notes, spans } = chosen.value;
  const failed = notes.some(isFailure);
  const title = `How reply ${number} was read`;
  return (
    <section className="reading stack" aria-label={title}>
      <div className="row spread">
        <h3>{title}</h3>
        <span className={failed ? "badge bad" : "badge good"}>{failed ? "No complete answer" : "Answer found"}</span>
      </div>
      <CodeBlock label={`Text of reply ${number}`} text={reply.text} highlights={spans} />
      {reply.truncated && <Notice tone="warning">The server cut this reply off at its length limit.</Notice>}
      {notes.map((note, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: notes can repeat
        <Notice key={index} tone={isFailure(note) ? "warning" : "info"}>
          <code>{note.code}</code> {note.message}
        </Notice>
      ))}
      {other.ok && differ(outcome, other.value.outcome) && (
        <div className="field">
          <h4 className="label">What {otherReading} reading would have taken</h4>
          <CodeBlock
            label={`Reply ${number} in ${otherReading} reading`}
            text={describe(question.task, other.value.outcome)}
          />
        </div>
      )}
    </section>
  );
}
