import { useMemo, useRef, useState } from "react";
import type { Reading, State, ThoughtGraph } from "thoughtgraph";
import { attempt } from "../../../common/attempt";
import { type Bench, carry, inputsOf, newBench, repliesOf } from "./bench";
import { InputPanel } from "./InputPanel";
import { PromptPanel } from "./PromptPanel";
import { RepliesPanel } from "./RepliesPanel";
import { ResultPanel } from "./ResultPanel";
import { promptFor, type Question } from "./steps";
import { Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { TASKS, type TaskId } from "./tasks";
import "./workbench.css";

export function Workbench({ tg }: { tg: ThoughtGraph }) {
  const [taskId, setTaskId] = useState<TaskId>("keyword_counting");
  const [benches, setBenches] = useState<Partial<Record<TaskId, Bench>>>({});
  const [reading, setReading] = useState<Reading>("tolerant");
  const task = TASKS[taskId];
  const untouched = useMemo(() => newBench(task), [task]);
  const bench = benches[taskId] ?? untouched;

  function update(change: (bench: Bench) => Bench) {
    setBenches((all) => ({ ...all, [taskId]: change(all[taskId] ?? untouched) }));
  }

  const exchange = useRef<HTMLDivElement>(null);
  function carryOn(states: State[]) {
    update((now) => carry(now, states));
    // The pressed button goes away, and the next thing to read is the new prompt.
    exchange.current?.focus();
  }

  const [first, ...rest] = inputsOf(bench);
  const question: Question = {
    tg,
    task,
    step: bench.step,
    states: [first.state, ...rest.map((entry) => entry.state)],
  };
  const prompt = attempt(() => promptFor(question));
  const shared = { task, bench, update };

  return (
    <div className="workbench">
      <Toolbar {...shared} taskId={taskId} onTask={setTaskId} />
      <Tray {...shared} />
      <div className="columns">
        <InputPanel {...shared} />
        <div className="exchange" ref={exchange} tabIndex={-1}>
          <PromptPanel prompt={prompt} step={bench.step} />
          <RepliesPanel {...shared} prompt={prompt.ok ? prompt.value : undefined} />
        </div>
        <ResultPanel
          question={question}
          inputNames={[first, ...rest].map((entry) => entry.name)}
          replies={repliesOf(bench)}
          reading={reading}
          onReading={setReading}
          onCarry={carryOn}
        />
      </div>
    </div>
  );
}
