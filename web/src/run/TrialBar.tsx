import { useMemo } from "react";
import { useObservable } from "../observable";
import { singleClick } from "../ui/single-click";
import type { Session } from "./session";
import { describeTrial, isSameTrial, type Trial } from "./trial";

interface Props {
  session: Session;
  /** The trial of the form as it is now. */
  ofForm?: Trial;
  /** Of the form's whole problem, in words. */
  estimate?: string;
  /** Why no run can start. */
  obstacle?: string;
  onRunAll(): void;
  /** Puts the form back as it was tried. */
  onRestore?: () => void;
}

/** Says that the open run is a trial, and leads on to the whole. Only what was tried can be started from here. */
export function TrialBar({ session, ofForm, estimate, obstacle, onRunAll, onRestore }: Props) {
  const { about, result } = useObservable(session.snapshot);
  const { problem } = session;
  const { trialOf } = about;
  const isAsTried = useMemo(
    () => ofForm && trialOf && isSameTrial(ofForm, problem, trialOf),
    [ofForm, problem, trialOf],
  );
  if (!trialOf) return null;
  const next = obstacle ?? (estimate && `All of them, with no mistakes: ${estimate}`);
  return (
    <section className="trial-bar" aria-label="Trial">
      <div>
        <strong>This is a trial, on {describeTrial(problem, trialOf)}.</strong>
        <p className="hint">
          {isAsTried ? next : "The form has changed since. Try it again, or start the run from there."}
        </p>
      </div>
      {isAsTried ? (
        <button
          type="button"
          className={result.status === "waiting" ? "large" : "primary large"}
          disabled={Boolean(obstacle)}
          onClick={singleClick(onRunAll)}
        >
          Run all
        </button>
      ) : (
        onRestore && (
          <button type="button" onClick={onRestore}>
            Put the form back
          </button>
        )
      )}
    </section>
  );
}
