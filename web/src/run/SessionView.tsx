import { useEffect, useId, useMemo, useRef, useState } from "react";
import type { State } from "thoughtgraph";
import { download } from "../export";
import { Editing, type ReplyEditing } from "../graph/editing";
import { useModelChoice } from "../models/ModelPicker";
import { useObservable } from "../observable";
import { downloadFile } from "../store/export-run";
import { fileNameFor } from "../store/run-file";
import { QUEUE, typedReply } from "../store/typed-replies";
import { describeMethod, descriptionOf } from "../tasks";
import { Boundary } from "../ui/Boundary";
import { BudgetField } from "../ui/BudgetField";
import { Menu } from "../ui/Menu";
import { Notice } from "../ui/Notice";
import { singleClick } from "../ui/single-click";
import { editOf } from "./edits";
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
  const pasting = choice.kind === "paste";
  const [byHand, setByHand] = useState(() => !pasting && typedReply(snapshot.id, QUEUE) !== undefined);
  const title = useRef<HTMLHeadingElement>(null);
  const answer = useRef<HTMLHeadingElement>(null);
  const graph = useRef<HTMLDivElement>(null);
  const answerId = useId();
  const waiting = result.status === "waiting";
  // In real work the answer is what the user came for. In the paper's puzzles and in a task of their own, the graph is.
  const answerLeads = task !== undefined && task.answer !== "numbers" && task.answer !== "json";

  const [budgetFault, setBudgetFault] = useState<string>();
  /** Counts the times that the budget was lifted, each of which drops what is typed in its field. */
  const [lifts, setLifts] = useState(0);
  const activeIds = useMemo(() => new Set(snapshot.activeIds), [snapshot.activeIds]);
  // Every update brings a copy of the edits, which must not draw the graph anew.
  const edited = JSON.stringify(
    about.edits?.length ? requests.filter((request) => editOf(about.edits, request)).map(({ id }) => id) : [],
  );
  const editedIds = useMemo(() => new Set<string>(JSON.parse(edited)), [edited]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only when the run appears
  useEffect(() => {
    if (session.started || !waiting) title.current?.closest("section")?.scrollIntoView();
    if (session.started && !pasting) title.current?.focus({ preventScroll: true });
  }, [session]);

  const editing = useMemo((): ReplyEditing | undefined => {
    function goOn() {
      // A model that the user has not yet set to work on this run waits for Resume.
      const { phase, isOutdated } = session.snapshot.get();
      if (source && session.lastUsed(source) && phase !== "running" && !isOutdated && !budgetFault)
        session.resume(source);
    }
    if (!mayEdit) return undefined;
    return {
      runId: snapshot.id,
      replace: (id, text) => session.replace(id, text).then(goOn),
      restore: (id) => session.restore(id).then(goOn),
    };
  }, [session, snapshot.id, source, budgetFault, mayEdit]);

  function showGraph() {
    graph.current?.scrollIntoView();
    graph.current?.focus({ preventScroll: true });
  }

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
        {answerLeads && (
          <button type="button" onClick={showGraph}>
            See the graph
          </button>
        )}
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
        <div ref={graph} className="run-graph" tabIndex={-1}>
          <Boundary>
            <Editing value={editing}>
              <ThoughtsView
                names={names}
                input={Object(problem.input) as State}
                thoughts={snapshot.thoughts}
                requests={requests}
                activeIds={activeIds}
                editedIds={editedIds}
                scoreCounts={task?.comparison?.error}
              />
            </Editing>
          </Boundary>
        </div>
        {!answerLeads && answerSheet}
      </div>
    </section>
  );
}
