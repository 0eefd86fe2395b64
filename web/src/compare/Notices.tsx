import { describeBudget } from "../../../common/budget-text";
import { useModelChoice } from "../models/ModelPicker";
import { Pausing } from "../models/Pausing";
import { ProviderWarning } from "../models/ProviderWarning";
import { useObservable } from "../observable";
import { inFormWords } from "../run/form-words";
import { Waiting } from "../run/Waiting";
import { Notice } from "../ui/Notice";
import { comparedTask, draft, taskOf } from "./draft";
import { askAgain, session, stopNow } from "./session";

/** Why the comparison stands still or is slow, and what the user can do about it. */
export function Notices() {
  const { shown, here, elsewhere, error, isOverBudget, isOutdated, whyUnsaved } = useObservable(session);
  const choice = useModelChoice();
  const task = comparedTask(taskOf(useObservable(draft)));
  const progress = elsewhere ?? here;
  const isRunning = here.phase === "running";
  return (
    <>
      {error && <Notice tone="error">{inFormWords(error, task)}</Notice>}
      {whyUnsaved && (
        <Notice tone="warning" urgent>
          <strong>Not all of these results are saved.</strong> {whyUnsaved} Download the CSV before you leave.
        </Notice>
      )}
      {isOverBudget && (
        <Notice tone="warning" urgent>
          The budget does not cover the next request. It is {describeBudget(shown?.about.budget ?? {})}, for the whole
          comparison. Raise it and resume.
        </Notice>
      )}
      {isOutdated && shown?.table.status === "waiting" && (
        <Notice tone="info">The model's settings have changed, so the comparison is paused.</Notice>
      )}
      {(elsewhere ? isRunning : here.phase === "pausing") && <Pausing onStop={stopNow} />}
      {shown && <ProviderWarning />}
      {progress.phase !== "idle" && (
        <Waiting
          retry={progress.retry}
          waitingSince={progress.waitingSince}
          onAskAgain={isRunning && !elsewhere ? () => askAgain(choice) : undefined}
        />
      )}
    </>
  );
}
