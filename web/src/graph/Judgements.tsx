import { type ReactNode, useContext, useState } from "react";
import type { RunRequest } from "thoughtgraph";
import { Exchange, Notes } from "./Exchange";
import { draftOf, Editing } from "./editing";
import { isUnread, isWaiting } from "./family";
import { Mark } from "./Mark";

interface Props {
  requests: RunRequest[];
  activeIds?: ReadonlySet<string>;
  editedIds: ReadonlySet<string>;
}

const JUDGEMENTS: Partial<Record<RunRequest["kind"], string>> = { score: "Rating", validate: "Validation" };

/** The end of a judge's reply, where its verdict stands, with tags turned into words. */
function verdictOf(request: RunRequest): string {
  const { reply } = request;
  if (reply === undefined) return "no reply";
  if (isUnread(request)) return "could not be read";
  return reply.slice(-120).replace(/<(\w+)>([^<]*)<\/\1>/g, "$1 $2 ");
}

/** Draws its content only while it is open. */
function Fold({ summary, startsOpen, children }: { summary: ReactNode; startsOpen: boolean; children(): ReactNode }) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div className="stack">{children()}</div>}
    </details>
  );
}

export function Judgements({ requests, activeIds, editedIds }: Props) {
  const editing = useContext(Editing);
  return requests.map((request, index) => {
    const waiting = isWaiting(request);
    const active = Boolean(activeIds?.has(request.id));
    const isEdited = editedIds.has(request.id);
    return (
      <Fold
        key={request.id}
        startsOpen={draftOf(editing, request) !== undefined}
        summary={
          <>
            {waiting && <Mark status="waiting" active={active} />} {JUDGEMENTS[request.kind] ?? "Check"} {index + 1}
            {isEdited && " (edited)"}: {waiting ? "waiting" : verdictOf(request)}
          </>
        }
      >
        {() => (
          <>
            <Notes notes={request.notes ?? []} />
            <Exchange {...request} requestId={request.id} waiting={waiting} active={active} isEdited={isEdited} />
          </>
        )}
      </Fold>
    );
  });
}
