import { isUnread } from "../graph/family";
import type { Snapshot } from "./session";

const MOST_SHOWN = 240;

/** The whole reply is in the graph's inspector. */
const shortened = (text: string) => (text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text);

/** What the run made of one reply. */
export function LastReading({ id, snapshot }: { id: string; snapshot: Snapshot }) {
  const request = snapshot.requests.find((each) => each.id === id);
  if (!request?.notes) return null;
  const { reply = "", span, notes } = request;
  const thoughts = snapshot.thoughts.filter(({ requestId }) => requestId === id);
  const rejected = thoughts.length > 0 ? thoughts.every(({ status }) => status === "rejected") : isUnread(request);
  const flawed = thoughts.some(({ valid }) => valid === false);
  const reasons = new Set([...notes, ...thoughts.flatMap((thought) => thought.notes)].map(({ message }) => message));
  const read = span ? reply.slice(span.start, span.end) : "";
  const [verdict, tone] = rejected ? ["Rejected", "bad"] : flawed ? ["Read, with faults", "warning"] : ["Read", "good"];

  return (
    <div className="last-reading">
      <span className={`badge ${tone}`}>{verdict}</span>
      <div>
        {read && <code>{shortened(read)}</code>}
        {[...reasons].map((reason) => (
          <p key={reason}>{reason}</p>
        ))}
      </div>
    </div>
  );
}
