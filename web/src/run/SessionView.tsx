import { useCallback, useEffect, useId, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type { State } from "thoughtgraph";
import { download } from "../export";
import { useModelChoice } from "../models/ModelPicker";
import { Pausing } from "../models/Pausing";
import { ProviderWarning } from "../models/ProviderWarning";
import { exportRun, fileNameFor } from "../store/run-file";
import { describeMethod, descriptionOf } from "../tasks";
import { Boundary } from "../ui/Boundary";
import { Menu } from "../ui/Menu";
import { Notice } from "../ui/Notice";
import type { NamedProblem } from "./examples";
import { AnswerView, ThoughtsView } from "./on-demand";
import { PasteQueue } from "./PasteQueue";
import { RunBar } from "./RunBar";
import type { Session } from "./session";
import { sourceOf } from "./source";
import { mayLeaveRun, stage } from "./stage";

interface Props {
  session: Session;
  onLiftBudget(): void;
  onReuse(named: NamedProblem): void;
}

export function SessionView({ session, onLiftBudget, onReuse }: Props) {
  const snapshot = useSyncExternalStore(session.subscribe, session.snapshot);
  const { record, result, requests, names, phase, stop, retry, saving } = snapshot;
  const running = phase === "running";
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
  const pasting = choice.kind === "paste";

  // No model may go on spending once the page shows another as chosen.
  useEffect(() => {
    if (!source || !session.lastUsed(source)) session.pause();
  }, [session, source]);

  useEffect(() => {
    if (!session.started) return;
    title.current?.closest("section")?.scrollIntoView();
    if (session.snapshot().phase === "running") title.current?.focus({ preventScroll: true });
  }, [session]);

  const replace = useCallback(
    (id: string, text: string) => {
      session.replace(id, text);
      // A model that the user has not yet set to work on this run waits for Resume.
      if (source && session.lastUsed(source) && session.snapshot().phase !== "running") session.resume(source);
    },
    [session, source],
  );

  function showAnswer() {
    answer.current?.scrollIntoView();
    answer.current?.focus({ preventScroll: true });
  }

  const resume = () => source && session.resume(source);
  const save = () => exportRun(record, session.run.save());
  const [action, act] = !waiting
    ? ["See the answer", showAnswer]
    : running
      ? ["Pause", () => session.pause()]
      : [source && session.lastUsed(source) ? "Resume" : `Resume with ${choice.label}`, resume];

  return (
    <section aria-label="Run">
      <RunBar
        snapshot={snapshot}
        method={
          problem.definition || problem.graph ? undefined : problem.method && describeMethod(task, problem.method).title
        }
        pasting={pasting}
        simulated={record.simulated || (running && choice.kind === "demo")}
        titleRef={title}
      >
        {!(waiting && pasting) && (
          <button type="button" className={running ? "" : "primary"} disabled={waiting && !source} onClick={act}>
            {action}
          </button>
        )}
        {waiting && !pasting && (
          <button type="button" aria-pressed={byHand} onClick={() => setByHand(!byHand)}>
            Paste replies
          </button>
        )}
        <Menu
          label="More"
          items={{
            "Export the run": save,
            "Export in the paper's format": () =>
              download(fileNameFor(record.title, "graph.json"), session.run.exportReferenceGraph(), "application/json"),
            "Put its problem in the form": () => onReuse({ problem, documentNames: record.documentNames }),
            "Close the run": () => mayLeaveRun() && stage(undefined),
          }}
        />
      </RunBar>
      <div className="stage-body">
        {typeof saving === "object" && (
          <Notice tone="warning" urgent>
            <strong>This run is not saved.</strong> {saving.failure} Export it before you leave, or delete some{" "}
            <a href="#saved">saved runs</a>.{" "}
            <button type="button" onClick={save}>
              Export the run
            </button>
          </Notice>
        )}
        {waiting && stop?.cause === "failure" && (
          <Notice tone="error">
            {stop.message}
            <small>The replies so far are kept. Put it right and resume, or paste the rest.</small>
          </Notice>
        )}
        {waiting && stop?.cause === "budget" && (
          <Notice tone="warning" urgent>
            The budget does not cover the next request. Raise it and resume, or{" "}
            <button
              type="button"
              disabled={!source}
              onClick={() => {
                session.setBudget({});
                onLiftBudget();
                resume();
              }}
            >
              Go on with no limit
            </button>
          </Notice>
        )}
        {phase === "pausing" && <Pausing onStop={() => session.stopNow()} />}
        <ProviderWarning />
        {running && retry && <Notice tone="warning">Trying again. {retry}</Notice>}
        {waiting && !pasting && !source && <Notice tone="info">{choice.whyNotReady}</Notice>}
        {waiting && (pasting || byHand) && (
          <PasteQueue
            session={session}
            snapshot={snapshot}
            takeFocus={byHand || session.started}
            onFinish={() => requestAnimationFrame(showAnswer)}
          />
        )}
        <Boundary>
          <ThoughtsView
            names={names}
            input={Object(problem.input) as State}
            thoughts={snapshot.thoughts}
            requests={requests}
            activeIds={snapshot.activeIds}
            onReplace={replace}
          />
        </Boundary>
        {!waiting && (
          <section className="sheet run-answer" aria-labelledby={answerId}>
            <div className="row spread">
              <h2 id={answerId} ref={answer} tabIndex={-1}>
                Answer
              </h2>
              {record.simulated && (
                <p className="hint">Made with the simulated model, so it says nothing about a real one.</p>
              )}
            </div>
            <Boundary>
              <AnswerView
                problem={problem}
                names={names}
                result={result}
                documentNames={record.documentNames}
                source={code}
              />
            </Boundary>
          </section>
        )}
      </div>
    </section>
  );
}
