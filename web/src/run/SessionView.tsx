import { useCallback, useEffect, useId, useMemo, useRef, useState } from "react";
import type { State } from "thoughtgraph";
import { isShownAsTable } from "../answer/inputs";
import { download } from "../export";
import { useModelChoice } from "../models/ModelPicker";
import { useObservable } from "../observable";
import { downloadFile } from "../store/export-run";
import { fileNameFor } from "../store/run-file";
import { describeMethod, descriptionOf } from "../tasks";
import { Boundary } from "../ui/Boundary";
import { BudgetField } from "../ui/BudgetField";
import { Menu } from "../ui/Menu";
import { Notice } from "../ui/Notice";
import { singleClick } from "../ui/single-click";
import type { NamedProblem } from "./examples";
import { AnswerView, ThoughtsView } from "./on-demand";
import { PasteQueue } from "./PasteQueue";
import { RunBar } from "./RunBar";
import { RunNotices } from "./RunNotices";
import type { Session } from "./session";
import { sourceOf } from "./source";
import { mayLeaveRun, stage } from "./stage";

interface Props {
  session: Session;
  onReuse(named: NamedProblem): void;
}

export function SessionView({ session, onReuse }: Props) {
  const snapshot = useObservable(session.snapshot);
  const { about, result, requests, names, phase, elsewhere, takingOver } = snapshot;
  const running = phase === "running" && !elsewhere;
  const isDeleted = snapshot.fault?.cause === "deleted";
  const mayEdit = !elsewhere && !isDeleted;
  const { problem } = session;
  const task = descriptionOf(problem);
  const choice = useModelChoice();
  const source = useMemo(() => sourceOf(choice), [choice]);
  const code = useMemo(() => ({ code: choice.code }), [choice.code]);
  const [byHand, setByHand] = useState(false);
  const title = useRef<HTMLHeadingElement>(null);
  const answer = useRef<HTMLHeadingElement>(null);
  const answerId = useId();
  const waiting = result.status === "waiting";
  // A table is what the user came for, and fills as they watch, so it stands above the graph.
  const answerLeads = useMemo(() => isShownAsTable(problem), [problem]);
  const pasting = choice.kind === "paste";

  const [budgetFault, setBudgetFault] = useState<string>();
  /** Counts the times that the budget was lifted, each of which drops what is typed in its field. */
  const [lifts, setLifts] = useState(0);
  const activeIds = useMemo(() => new Set(snapshot.activeIds), [snapshot.activeIds]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only when the run appears
  useEffect(() => {
    if (!session.started) return;
    title.current?.closest("section")?.scrollIntoView();
    if (!pasting) title.current?.focus({ preventScroll: true });
  }, [session]);

  const replace = useCallback(
    async (id: string, text: string) => {
      await session.replace(id, text);
      // A model that the user has not yet set to work on this run waits for Resume.
      const { phase, isOutdated } = session.snapshot.get();
      if (source && session.lastUsed(source) && phase !== "running" && !isOutdated && !budgetFault)
        session.resume(source);
    },
    [session, source, budgetFault],
  );

  function showAnswer() {
    answer.current?.scrollIntoView();
    answer.current?.focus({ preventScroll: true });
  }

  function liftBudget() {
    session.setBudget({});
    setLifts(lifts + 1);
    if (source) session.resume(source);
  }

  /** The bar's main button. It is disabled where there is no `act`. */
  function mainAction(): { label: string; act?: () => void } | undefined {
    if (!waiting) return { label: "See the answer", act: showAnswer };
    if (isDeleted) return undefined;
    if (running || takingOver) return { label: "Pause", act: () => session.pause() };
    if (elsewhere && !source) return { label: "Take over", act: () => session.takeOver() };
    if (pasting) return undefined;
    const verb = elsewhere ? "Take over" : "Resume";
    return {
      label: source && session.lastUsed(source) ? verb : `${verb} with ${choice.label}`,
      act: source && !budgetFault ? () => session.resume(source) : undefined,
    };
  }

  const action = mainAction();
  const save = () => session.toFile().then(downloadFile, session.report);
  const saveGraph = () =>
    session
      .referenceGraph()
      .then((text) => download(fileNameFor(about.title, "graph.json"), text, "application/json"), session.report);

  const answerSheet = (!waiting || snapshot.soFar) && (
    <section className="sheet run-answer" aria-labelledby={answerId}>
      <div className="row spread">
        <h2 id={answerId} ref={answer} tabIndex={-1}>
          {waiting ? "Answer so far" : "Answer"}
        </h2>
        {about.simulated && <p className="hint">Made with the simulated model, so it says nothing about a real one.</p>}
      </div>
      <Boundary>
        <AnswerView session={session} snapshot={snapshot} source={code} />
      </Boundary>
    </section>
  );

  return (
    <section aria-label="Run">
      <RunBar
        snapshot={snapshot}
        method={
          problem.definition || problem.graph ? undefined : problem.method && describeMethod(task, problem.method).title
        }
        contextTokens={problem.options?.contextTokens}
        pasting={pasting}
        simulated={about.simulated || (running && choice.kind === "demo")}
        titleRef={title}
      >
        {action && (
          <button
            type="button"
            className={running || takingOver ? "" : "primary"}
            disabled={!action.act}
            onClick={action.act && singleClick(action.act)}
          >
            {action.label}
          </button>
        )}
        {waiting && !pasting && mayEdit && (
          <button type="button" aria-pressed={byHand} onClick={() => setByHand(!byHand)}>
            Paste replies
          </button>
        )}
        <Menu
          label="More"
          items={{
            "Export the run": save,
            "Export in the paper's format": saveGraph,
            "Put its problem in the form": () => onReuse({ ...about, problem }),
            "Close the run": () => mayLeaveRun() && stage(undefined),
          }}
        />
      </RunBar>
      <div className="stage-body">
        <RunNotices session={session} snapshot={snapshot} source={source} onExport={save} onLiftBudget={liftBudget} />
        {waiting && !pasting && !source && mayEdit && <Notice tone="info">{choice.whyNotReady}</Notice>}
        {waiting && !pasting && !isDeleted && (
          <div className="run-budget">
            <BudgetField
              key={lifts}
              budget={about.budget}
              priced={Boolean(choice.prices) || elsewhere}
              running={phase !== "idle"}
              onChange={(budget) => session.setBudget(budget)}
              onFault={setBudgetFault}
            />
            <p className="hint">For this whole run.</p>
          </div>
        )}
        {waiting && mayEdit && (pasting || byHand) && (
          <PasteQueue
            session={session}
            snapshot={snapshot}
            takeFocus={byHand || session.started}
            onFinish={() => requestAnimationFrame(showAnswer)}
          />
        )}
        {answerLeads && answerSheet}
        <Boundary>
          <ThoughtsView
            names={names}
            input={Object(problem.input) as State}
            thoughts={snapshot.thoughts}
            requests={requests}
            activeIds={activeIds}
            onReplace={mayEdit ? replace : undefined}
          />
        </Boundary>
        {!answerLeads && answerSheet}
      </div>
    </section>
  );
}
