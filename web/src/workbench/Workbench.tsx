import { useEffect, useMemo, useRef, useState } from "react";
import type { ThoughtGraph } from "thoughtgraph";
import { Notice } from "../ui/Notice";
import { type Bench, inputsOf, newBench, replyKey } from "./bench";
import { type Candidate, carry } from "./carry";
import { cautionsOf, checkedPrompt } from "./checks";
import { fingerprint } from "./fingerprint";
import { InputPanel } from "./InputPanel";
import { PromptPanel } from "./PromptPanel";
import { RepliesPanel } from "./RepliesPanel";
import { ResultPanel } from "./ResultPanel";
import type { Question } from "./steps";
import { storedWork, storeWork } from "./stored";
import { Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { TASKS } from "./tasks";
import { useAskBeforeLeaving } from "./useAskBeforeLeaving";
import "./workbench.css";

export function Workbench({ tg }: { tg: ThoughtGraph }) {
  const [work, setWork] = useState(storedWork);
  const [isStored, setIsStored] = useState(true);
  useEffect(() => setIsStored(storeWork(work) || Object.keys(work.benches).length === 0), [work]);
  useAskBeforeLeaving(!isStored);

  const { taskId, reading } = work;
  const task = TASKS[taskId];
  const untouched = useMemo(() => newBench(task), [task]);
  const bench = work.benches[taskId] ?? untouched;

  function update(change: (bench: Bench) => Bench) {
    setWork((now) => ({ ...now, benches: { ...now.benches, [taskId]: change(now.benches[taskId] ?? untouched) } }));
  }

  const exchange = useRef<HTMLDivElement>(null);
  function carryOn(candidates: Candidate[]) {
    update((now) => carry(now, task, candidates));
    // The pressed button goes away, and the next thing to read is the new prompt.
    exchange.current?.focus();
  }

  const inputs = inputsOf(bench);
  const [first, ...rest] = inputs;
  const question: Question = {
    tg,
    task,
    step: bench.step,
    states: [first.state, ...rest.map((entry) => entry.state)],
  };
  const checked = checkedPrompt(question, inputs);
  const prompt = checked.ok ? checked.value : undefined;
  const asked = fingerprint(prompt ?? "");
  const drafts = bench.replies[replyKey(bench)] ?? [];
  const replies = drafts.filter((draft) => draft.asked === asked);
  const earlier = drafts.filter((draft) => draft.asked !== asked && draft.text);
  const shared = { task, bench, update };

  return (
    <div className="workbench">
      <Toolbar {...shared} taskId={taskId} onTask={(chosen) => setWork((now) => ({ ...now, taskId: chosen }))} />
      {!isStored && (
        <Notice tone="warning" urgent>
          The browser has no room for this work, so a reload would lose it. Copy what you need, or shorten the input.
        </Notice>
      )}
      <Tray {...shared} />
      <div className="columns">
        <InputPanel {...shared} />
        <div className="exchange" ref={exchange} tabIndex={-1}>
          <PromptPanel prompt={checked} cautions={cautionsOf(question, inputs)} step={bench.step} />
          <RepliesPanel {...shared} {...{ prompt, asked, replies, earlier }} />
        </div>
        <ResultPanel
          {...{ question, bench, replies, reading }}
          hasPrompt={checked.ok}
          onReading={(chosen) => setWork((now) => ({ ...now, reading: chosen }))}
          onCarry={carryOn}
        />
      </div>
    </div>
  );
}
