import type { ReactNode, Ref } from "react";
import { plural } from "../ui/plural";
import { describeUsage } from "../usage";
import type { Snapshot } from "./session";

interface Props {
  snapshot: Snapshot;
  /** Its title. */
  method?: string;
  /** The size that its parts were cut to fit. */
  contextTokens?: number;
  pasting: boolean;
  simulated: boolean;
  titleRef: Ref<HTMLHeadingElement>;
  children: ReactNode;
}

function statusOf(
  { result, phase, stop, fault, elsewhere, takingOver }: Snapshot,
  pasting: boolean,
): [text: string, tone: string] {
  if (fault?.cause === "deleted") return ["Deleted", "bad"];
  if (result.status === "done") return ["Done", "good"];
  if (result.status === "incomplete") return ["Incomplete", "warning"];
  if (elsewhere) return [takingOver ? "Taking over" : "In another tab", "busy"];
  if (phase !== "idle") return [phase === "running" ? "Running" : "Pausing", "busy"];
  if (stop?.cause === "failure" || (fault && fault.cause !== "unavailable" && !pasting)) return ["Stopped", "bad"];
  return [pasting ? "Waiting for you" : "Paused", ""];
}

export function RunBar({ snapshot, method, contextTokens, pasting, simulated, titleRef, children }: Props) {
  const { about, result, fault } = snapshot;
  const [status, tone] = statusOf(snapshot, pasting);
  return (
    <header className="run-bar">
      <div className="run-title">
        <div className="row">
          <h2 ref={titleRef} tabIndex={-1}>
            {about.title}
          </h2>
          <span className={`badge ${tone}`} role="status" aria-label="Status">
            {status}
          </span>
          {simulated && <span className="badge warning">Simulated</span>}
        </div>
        <p className="hint">
          {method && `${method} · `}
          {describeUsage(result.usage)}
          {about.edits?.length ? ` · ${plural(about.edits.length, "reply", "replies")} edited` : ""}
          {about.sources.length > 0 && ` · from ${about.sources.join(", ")}`}
          {contextTokens && ` · context of ${plural(contextTokens, "token")}`}
          {!fault && " · saved"}
        </p>
      </div>
      <div className="row">{children}</div>
    </header>
  );
}
