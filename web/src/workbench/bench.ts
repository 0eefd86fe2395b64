import type { Reply, State } from "thoughtgraph";
import type { Example } from "./examples";
import { STEPS, type StepId } from "./steps";
import { firstState, partName, type Task, textOf } from "./tasks";

export interface Entry {
  id: number;
  name: string;
  state: State;
  /** Whether a later state was carried on from this one. */
  used: boolean;
}

export interface Draft extends Reply {
  id: number;
}

/** All that the user has done on one task. */
export interface Bench {
  step: StepId;
  start: Entry;
  carried: Entry[];
  selected: number[];
  /** By `replyKey`, so that looking at another step or state loses no reply. */
  replies: Record<string, Draft[]>;
  nextId: number;
}

const BLANK_REPLY: Draft = { id: 0, text: "" };

function startEntry(id: number, state: State): Entry {
  return { id, name: "Start", state, used: false };
}

export function newBench(task: Task): Bench {
  const start = startEntry(1, firstState(task, task.examples[0], task.defaultMethod));
  return { step: "generate", start, carried: [], selected: [start.id], replies: {}, nextId: 2 };
}

export function inputsOf(bench: Bench): [Entry, ...Entry[]] {
  const [first = bench.start, ...rest] = [bench.start, ...bench.carried].filter((entry) =>
    bench.selected.includes(entry.id),
  );
  return STEPS[bench.step].takesMany ? [first, ...rest] : [first];
}

export function methodOf(bench: Bench): string {
  return textOf(inputsOf(bench)[0].state.method);
}

export function replyKey(bench: Bench): string {
  const inputs = inputsOf(bench).map((entry) => [entry.id, partName(entry.state)]);
  return JSON.stringify([methodOf(bench), bench.step, inputs]);
}

export function repliesOf(bench: Bench, key = replyKey(bench)): Draft[] {
  const replies = bench.replies[key];
  return replies?.length ? replies : [BLANK_REPLY];
}

export function setReplies(bench: Bench, replies: Draft[], key = replyKey(bench)): Bench {
  return { ...bench, replies: { ...bench.replies, [key]: replies } };
}

/** Adds a reply. One with text takes the place of the empty boxes. */
export function addReply(bench: Bench, reply: Reply, key = replyKey(bench)): Bench {
  const kept = repliesOf(bench, key).filter((draft) => draft.text || !reply.text);
  const added = setReplies(bench, [...kept, { ...reply, id: bench.nextId }], key);
  return { ...added, nextId: bench.nextId + 1 };
}

function mapEntries(bench: Bench, change: (entry: Entry) => Entry): Bench {
  return { ...bench, start: change(bench.start), carried: bench.carried.map(change) };
}

export function setState(bench: Bench, id: number, state: State): Bench {
  return mapEntries(bench, (entry) => (entry.id === id ? { ...entry, state } : entry));
}

export function setMethod(bench: Bench, method: string): Bench {
  return mapEntries(bench, (entry) => ({ ...entry, state: { ...entry.state, method } }));
}

export function loadExample(bench: Bench, task: Task, example: Example): Bench {
  const start = startEntry(bench.nextId, firstState(task, example, methodOf(bench)));
  // States of the earlier input stay in the tray, but are no longer suggested.
  const carried = bench.carried.map((entry) => ({ ...entry, used: true }));
  return { ...bench, step: "generate", start, carried, selected: [start.id], nextId: start.id + 1 };
}

export function toggle(bench: Bench, id: number): Bench {
  if (!STEPS[bench.step].takesMany) return { ...bench, selected: [id] };
  const ids = inputsOf(bench).map((entry) => entry.id);
  if (ids.includes(id)) return { ...bench, selected: ids.filter((other) => other !== id) };
  // The start is selected by default, and has nothing to merge or score until it has an answer.
  const kept = bench.start.state.current ? ids : ids.filter((other) => other !== bench.start.id);
  return { ...bench, selected: [...kept, id] };
}

export function discard(bench: Bench, id: number): Bench {
  return { ...bench, carried: bench.carried.filter((entry) => entry.id !== id) };
}

/** Puts states in the tray and moves on to the step that most likely follows. */
export function carry(bench: Bench, states: State[]): Bench {
  const sources = inputsOf(bench);
  const marked = mapEntries(bench, (entry) => (sources.includes(entry) ? { ...entry, used: true } : entry));
  const added = states.map((state, index): Entry => {
    const name = nameAfter(bench.step, sources, state);
    return { id: bench.nextId + index, name, state, used: false };
  });
  const carried = [...marked.carried, ...added];
  return { ...marked, carried, nextId: bench.nextId + added.length, ...suggest(carried) };
}

function nameAfter(step: StepId, sources: [Entry, ...Entry[]], state: State): string {
  if (step === "aggregate") return sources.map((entry) => entry.name).join(" + ");
  const part = partName(state);
  return part === partName(sources[0].state) && sources[0].name !== "Start" ? sources[0].name : part || "Answer";
}

function suggest(carried: Entry[]): Pick<Bench, "step" | "selected"> {
  const open = carried.filter((entry) => !entry.used);
  const unsolved = open.find((entry) => entry.state.phase === 1);
  if (unsolved) return { step: "generate", selected: [unsolved.id] };
  const [first] = open;
  const other = open.find((entry) => entry.name !== first?.name);
  if (first && other) return { step: "aggregate", selected: [first.id, other.id] };
  return { step: "score", selected: open.slice(-1).map((entry) => entry.id) };
}

/** What every part of the workbench that edits the bench is given. */
export interface BenchProps {
  task: Task;
  bench: Bench;
  update(change: (bench: Bench) => Bench): void;
}
