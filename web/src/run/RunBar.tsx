import type { ReactNode, Ref } from "react";
import { describeUsage } from "../usage";
import type { Snapshot } from "./session";

interface Props {
  snapshot: Snapshot;
  /** Its title. */
  method?: string;
  pasting: boolean;
  simulated: boolean;
  titleRef: Ref<HTMLHeadingElement>;
  children: ReactNode;
}

function statusOf({ result, phase, stop }: Snapshot, pasting: boolean): [text: string, tone: string] {
  if (result.status === "done") return ["Done", "good"];
  if (result.status === "incomplete") return ["Incomplete", "warning"];
  if (phase !== "idle") return [phase === "running" ? "Running" : "Pausing", "busy"];
  if (stop?.cause === "failure") return ["Stopped", "bad"];
  return [pasting ? "Waiting for you" : "Paused", ""];
}

export function RunBar({ snapshot, method, pasting, simulated, titleRef, children }: Props) {
  const { record, result, saving } = snapshot;
  const [status, tone] = statusOf(snapshot, pasting);
  return (
    <header className="run-bar">
      <div className="run-title">
        <div className="row">
          <h2 ref={titleRef} tabIndex={-1}>
            {record.title}
          </h2>
          <span className={`badge ${tone}`} role="status" aria-label="Status">
            {status}
          </span>
          {simulated && <span className="badge warning">Simulated</span>}
        </div>
        <p className="hint">
          {method && `${method} · `}
          {describeUsage(result.usage)}
          {record.sources.length > 0 && ` · from ${record.sources.join(", ")}`}
          {saving === "saved" && " · saved"}
        </p>
      </div>
      <div className="row">{children}</div>
    </header>
  );
}
