import { useMemo, useRef, useState } from "react";
import type { Budget, InputDescription, ThoughtGraph } from "thoughtgraph";
import { attempt, messageOf } from "../../../common/attempt";
import { useEstimate } from "../estimate/useEstimate";
import { useToldContext } from "../models/context";
import { demoChoice } from "../models/demo";
import { chooseModelKind, type ModelChoice, ModelPicker, useModelChoice } from "../models/ModelPicker";
import { ShareButton } from "../share/ShareButton";
import { useSharedProblem } from "../share/useSharedProblem";
import { builtInTask } from "../tasks";
import { Notice } from "../ui/Notice";
import { describeUsage, priced } from "../usage";
import { type Draft, draftOf, formTask, inputsOf, optionsOf, problemOf } from "./draft";
import { examplesOf, type NamedProblem } from "./examples";
import { inFormWords } from "./form-words";
import { useReasonToHold } from "./holds";
import { MethodFields } from "./MethodFields";
import { useNextBudget } from "./next-budget";
import { emptied } from "./own-input";
import { OWN_TASK } from "./own-task";
import { ProblemFields } from "./ProblemFields";
import { ReferenceView } from "./ReferenceView";
import { SessionView } from "./SessionView";
import { StartBar } from "./StartBar";
import { openSession, useIsRunWaiting, useStaged } from "./stage";
import { TrialBar } from "./TrialBar";
import { trialFor } from "./trial";
import { UndoNotice } from "./UndoNotice";
import { draftFrom, useDrafts } from "./useDrafts";
import { type Plan, useStart } from "./useStart";
import { Welcome } from "./Welcome";
import "./setup.css";
import "./stage.css";

/** The tasks of the welcome's two buttons. The demo is the first example of its task. */
const WELCOME = { demo: "sorting", merge: "doc_merge" };

/** Whether the method cuts parts to fit a context, whose size the form leaves open. */
function needsContext(draft: Draft): boolean {
  return optionsOf(draft).some(({ name }) => name === "contextTokens") && !draft.options.contextTokens?.trim();
}

function problemFor(draft: Draft, inputs: InputDescription[], modelContext?: number): NamedProblem {
  const fits = modelContext && needsContext(draft);
  return problemOf(
    fits ? { ...draft, options: { ...draft.options, contextTokens: String(modelContext) } } : draft,
    inputs,
  );
}

function whyModelCannot(choice: ModelChoice, draft: Draft): string | undefined {
  if (choice.kind === "demo" && draft.task === OWN_TASK)
    return "The demo knows only the built-in tasks. Paste replies, or connect a model.";
  return choice.kind === "paste" || choice.model ? undefined : (choice.whyNotReady ?? "Set up the model first.");
}

/** On real input the demo ends "Done" with an answer that no model would give, so a newcomer is told first. */
function demoCaveat({ task, example }: Draft): string | undefined {
  const { simulationLimit } = formTask(task);
  return example || !simulationLimit ? undefined : `The demo ${simulationLimit}. For more, change the source.`;
}

export function RunView({ tg }: { tg: ThoughtGraph }) {
  const { draft, change, chooseTask, loss, undo, dismissLosses } = useDrafts();
  const choice = useModelChoice();
  const staged = useStaged();
  const session = staged?.session;
  const isRunWaiting = useIsRunWaiting();
  const { starting, start, cancel } = useStart();
  const [failure, setFailure] = useState<{ draft: Draft; message: string }>();
  const [tried, setTried] = useState<{ sessionKey?: string; draft: Draft }>();
  const next = useNextBudget(Boolean(choice.prices));
  const hold = useReasonToHold();
  const setupBox = useRef<HTMLElement>(null);
  const pickerBox = useRef<HTMLDivElement>(null);
  const [linkNotice, clearLinkNotice] = useSharedProblem((named) =>
    change(() => draftOf(named), "The link replaced your input."),
  );

  const { task, definition } = draft;
  const inputs = useMemo(() => attempt(() => inputsOf(tg, task, definition)), [tg, task, definition]);
  const toldContext = useToldContext(choice);
  const contextTokens = choice.contextTokens ?? toldContext;
  const isReading = Boolean(hold || draft.rows?.isStale);
  const named = useMemo(
    () => (inputs.ok && !isReading ? attempt(() => problemFor(draft, inputs.value, contextTokens)) : undefined),
    [draft, inputs, contextTokens, isReading],
  );
  const ready = named?.ok ? named.value : undefined;
  const trial = useMemo(() => ready && trialFor(ready), [ready]);
  const inputFault = inputs.ok ? (named?.ok === false ? named.message : hold) : "Put the definition right first.";
  const obstacle = inputFault ?? whyModelCannot(choice, draft);
  const estimate = useEstimate(ready?.problem);
  const refusal = failure?.draft === draft ? failure.message : estimate?.ok === false ? estimate.message : undefined;
  const error = refusal && inFormWords(refusal, formTask(task));

  function startRun(plan: Plan, by: ModelChoice, budget: Budget) {
    start(plan, by, budget).then(
      (started) => {
        if (!started) return;
        clearLinkNotice();
        setTried({ sessionKey: openSession()?.key, draft });
      },
      (fault) => setFailure({ draft, message: messageOf(fault) }),
    );
  }

  function startDraft(extent: "all" | "trial") {
    if (!inputs.ok || !ready) return;
    setFailure(undefined);
    const plan = {
      needsContext: needsContext(draft),
      problemFor(context?: number) {
        const whole = problemFor(draft, inputs.value, context);
        return (extent === "trial" && trialFor(whole)) || whole;
      },
    };
    startRun(plan, choice, next.budget);
  }

  function showDemo() {
    chooseModelKind("demo");
    const [demo] = examplesOf(builtInTask(WELCOME.demo));
    change(
      (_, { [WELCOME.demo]: typed }) => (typed && !typed.example ? typed : draftFrom(demo)),
      "The demo replaced your options.",
    );
    startRun({ needsContext: false, problemFor: () => demo }, demoChoice, {});
  }

  function showPicker() {
    pickerBox.current?.scrollIntoView({ block: "nearest" });
    pickerBox.current?.querySelector<HTMLElement>("input:checked")?.focus();
  }

  function offerMerge() {
    if (choice.kind === "demo") chooseModelKind("paste");
    chooseTask(WELCOME.merge);
    change((now) => (now.example ? emptied(now) : now));
    requestAnimationFrame(() => setupBox.current?.querySelector("textarea")?.focus());
  }

  function reuse(reused: Draft) {
    change(() => reused, "The run's problem replaced your input.");
    setupBox.current?.scrollIntoView({ block: "nearest" });
  }

  function undoLoss() {
    undo();
    clearLinkNotice();
    focusForm();
  }

  /** For when the button that had the focus is gone. */
  const focusForm = () => setupBox.current?.focus({ preventScroll: true });

  function offerTask(name: string) {
    chooseTask(name);
    setupBox.current?.querySelector("select")?.focus();
  }

  return (
    <div className={`run-view ${staged || linkNotice ? "" : "welcoming"}`}>
      <section className="setup" aria-label="Problem" ref={setupBox} tabIndex={-1}>
        <div className="setup-body">
          {loss && (
            <UndoNotice
              loss={loss}
              onUndo={undoLoss}
              onDismiss={() => {
                dismissLosses();
                focusForm();
              }}
            />
          )}
          {linkNotice && <Notice tone={linkNotice.tone}>{linkNotice.text}</Notice>}
          <div className="stack">
            <div className="row spread">
              <h2>Problem</h2>
              <ShareButton named={ready} />
            </div>
            <ProblemFields draft={draft} inputs={inputs} change={change} onTask={chooseTask} />
          </div>
          <div className="stack">
            <MethodFields draft={draft} change={change} modelContext={contextTokens} />
          </div>
          <div className="stack" ref={pickerBox}>
            <h2>Replies come from</h2>
            <ModelPicker allowPaste />
          </div>
        </div>
        <StartBar
          problem={ready?.problem}
          estimate={estimate}
          trial={trial}
          next={next}
          obstacle={obstacle}
          caveat={choice.kind === "demo" ? demoCaveat(draft) : undefined}
          error={error}
          prices={choice.prices}
          sourceLabel={choice.label}
          onChangeSource={showPicker}
          starting={starting}
          isBesideRun={isRunWaiting && choice.kind !== "paste"}
          onStart={() => startDraft("all")}
          onTry={() => startDraft("trial")}
          onCancel={cancel}
        />
      </section>
      <div className="stage">
        {!staged && <Welcome onDemo={showDemo} onMerge={offerMerge} onTask={offerTask} />}
        {staged?.reference && <ReferenceView key={staged.name} name={staged.name} graph={staged.reference} />}
        {session && <SessionView key={session.key} session={session} onReuse={(reused) => reuse(draftOf(reused))} />}
        {session && (
          <TrialBar
            session={session}
            ofForm={trial}
            estimate={estimate?.ok ? describeUsage(priced(estimate.value, choice.prices)) : undefined}
            obstacle={obstacle ?? error ?? next.fault}
            onRunAll={() => startDraft("all")}
            onRestore={tried?.sessionKey === session.key ? () => reuse(tried.draft) : undefined}
          />
        )}
      </div>
    </div>
  );
}
