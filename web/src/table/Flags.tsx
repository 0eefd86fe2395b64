import type { AnswerCell, Doubt } from "thoughtgraph/files";

const NAMES: Record<Doubt, string> = {
  pending: "Waiting",
  absent: "Not stated",
  unread: "Not read",
  unsupported: "Not borne out",
  conflict: "Conflict",
  settled: "One of several",
  unanswered: "Unanswered",
  noneFits: "No label fits",
  unsure: "Unsure",
  shortened: "Shortened",
  unranked: "Guessed",
  tied: "Tied",
};

/** Neither of the others is a fault: one will pass, and the other is an answer. */
export const needsLook = (doubt: Doubt) => doubt !== "pending" && doubt !== "absent";

/** A word for each of a cell's doubts, or for its correction. */
export function Flags({ cell: { doubts, correction, remark } }: { cell: AnswerCell }) {
  if (correction) {
    return (
      <>
        {" "}
        <small className="badge busy" title={remark}>
          By hand
        </small>
      </>
    );
  }
  return doubts.flatMap((doubt) => [
    " ",
    <small key={doubt} className={needsLook(doubt) ? "badge warning" : `cell-${doubt}`} title={remark}>
      {NAMES[doubt]}
    </small>,
  ]);
}
