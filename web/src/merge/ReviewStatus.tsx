import type { Review } from "../run/state";
import { Notice } from "../ui/Notice";
import { plural } from "../ui/plural";
import { useMerge } from "./merge";

/** How much of the merge has been checked, and what a person has decided. */
export function ReviewStatus({ review: { applied, unmatched, failure } }: { review: Review }) {
  const { evidence, decided, undo } = useMerge();
  const { verified } = evidence;
  const last = [...decided.keys()].findLast((subject) => !unmatched.includes(subject));
  return (
    <>
      <div className="row spread">
        {verified && (
          <p>
            {plural(verified.byCode, "passage")} verified by code, {verified.byJudge.toLocaleString("en")} by a judge,{" "}
            {verified.toRead.length.toLocaleString("en")} left to read
          </p>
        )}
        <div className="row">
          <span className="hint" role="status">
            {applied.length > 0 && `${plural(applied.length, "decision")} applied`}
          </span>
          <button type="button" className="link" disabled={!last} onClick={() => last && undo([last])}>
            Undo the last decision
          </button>
        </div>
      </div>
      {unmatched.length > 0 && (
        <Notice tone="warning">
          Not applied: {plural(unmatched.length, "decision")} on what the result had before it changed.{" "}
          <button type="button" onClick={() => undo(unmatched)}>
            Discard
          </button>
        </Notice>
      )}
      {failure && (
        <Notice tone="error">
          The saved decisions could not be applied, so this is the merge without them. {failure}{" "}
          <button type="button" onClick={() => undo([...decided.keys()])}>
            Discard
          </button>
        </Notice>
      )}
    </>
  );
}
