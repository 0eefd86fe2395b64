import { useModelChoice } from "../models/ModelPicker";
import { useObservable } from "../observable";
import { plural } from "../ui/plural";
import { singleClick } from "../ui/single-click";
import { describeUsage, totalOf } from "../usage";
import { draft } from "./draft";
import { comparedModel, pause, resume, type Session, session } from "./session";
import { canGoOn, type Shown, type Table, whyOtherModel } from "./state";

function statusOf({ here, elsewhere, error, whyUnsaved }: Session, table: Table): string {
  if (elsewhere) return here.phase === "running" ? "Taking over" : "Running in another tab";
  if (here.phase !== "idle") return here.phase === "running" ? "Running" : "Pausing";
  if (table.status === "done") return "Finished";
  return error || whyUnsaved ? "Stopped" : "Paused";
}

/** Where the comparison stands, and the button that pauses it or goes on. */
export function Controls({ about, table }: Shown) {
  const state = useObservable(session);
  const { budgetFault } = useObservable(draft);
  const choice = useModelChoice();
  const { rows, status } = table;
  const isRunning = state.here.phase === "running";
  const ended = rows.filter((row) => row.status !== "waiting").length;
  const whyNoMoney = about.budget?.cost !== undefined && !choice.prices ? "Enter the model's prices." : undefined;
  const whyNot = whyOtherModel(about.model, comparedModel(choice)) ?? choice.whyNotReady ?? budgetFault ?? whyNoMoney;
  const goOn = state.elsewhere ? "Take over" : status === "waiting" ? "Resume" : "Retry failed runs";

  return (
    <div className="compare-progress">
      <div className="row spread">
        <p>
          <strong role="status">{statusOf(state, table)}</strong>{" "}
          <span className="hint">
            {ended} of {plural(rows.length, "run")} · {describeUsage(totalOf(rows.map(({ usage }) => usage)))}
          </span>
        </p>
        {(isRunning || canGoOn(table)) && (
          <div className="row">
            {!isRunning && whyNot && <span className="hint compare-why-not">{whyNot}</span>}
            <button
              type="button"
              disabled={!isRunning && whyNot !== undefined}
              onClick={singleClick(isRunning ? pause : () => resume(choice))}
            >
              {isRunning ? "Pause" : goOn}
            </button>
          </div>
        )}
      </div>
      {status === "waiting" && <progress aria-label="Runs ended" value={ended} max={rows.length} />}
    </div>
  );
}
