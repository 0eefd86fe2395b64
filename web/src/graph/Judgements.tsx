import { type ReactNode, useState } from "react";
import type { RunRequest } from "thoughtgraph";
import { Exchange, Notes } from "./Exchange";
import { isWaiting } from "./family";
import { Mark } from "./Mark";

interface Props {
  requests: RunRequest[];
  activeIds?: ReadonlySet<string>;
  onReplace?: (requestId: string, text: string) => Promise<void>;
}

const JUDGEMENTS: Partial<Record<RunRequest["kind"], string>> = { score: "Rating", validate: "Validation" };

/** The end of a judge's reply, where its verdict stands, with tags turned into words. */
function verdictOf(reply: string): string {
  return reply.slice(-120).replace(/<(\w+)>([^<]*)<\/\1>/g, "$1 $2 ");
}

/** Draws its content only while it is open. */
function Fold({ summary, children }: { summary: ReactNode; children(): ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div className="stack">{children()}</div>}
    </details>
  );
}

export function Judgements({ requests, activeIds, onReplace }: Props) {
  return requests.map((request, index) => {
    const waiting = isWaiting(request);
    const active = Boolean(activeIds?.has(request.id));
    return (
      <Fold
        key={request.id}
        summary={
          <>
            {waiting && <Mark status="waiting" active={active} />} {JUDGEMENTS[request.kind] ?? "Check"} {index + 1}:{" "}
            {waiting ? "waiting" : verdictOf(request.reply ?? "no reply")}
          </>
        }
      >
        {() => (
          <>
            <Notes notes={request.notes ?? []} />
            <Exchange {...request} requestId={request.id} waiting={waiting} active={active} onReplace={onReplace} />
          </>
        )}
      </Fold>
    );
  });
}
