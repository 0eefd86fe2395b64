// The work on one task. It is stored as it is, so a change to these types needs a new version in stored.ts.
import type { Reply, State } from "thoughtgraph";
import type { Example } from "./examples";
import { STEPS, type StepId } from "./steps";
import { firstState, partName, type Task, textOf } from "./tasks";

/** A state in the tray. */
export interface Entry {
  id: number;
  name: string;
  state: State;
  /** The id of the input that it came from. An input has its own. */
  origin: number;
  /** The id of the reply that it was read from. */
  reply?: number;
  /** After a split: which one, and the names of the parts that this state covers. */
  share?: { split: string; parts: string[] };
  /** Whether a later state was carried on from this one. */
  used: boolean;
  /** Text that was typed but cannot be read yet, by the label of its field. */
  unread?: Record<string, string>;
}

export interface Draft extends Pick<Reply, "text" | "truncated" | "refused"> {
  id: number;
  /** The fingerprint of the prompt that it answers. */
  asked: string;
}

/** What was removed, and where it stood. */
export type Removed =
  | { kind: "states"; entries: Entry[] }
  | { kind: "reply"; key: string; draft: Draft }
  | { kind: "document"; entry: number; index: number; text: string; wasPart: boolean };

/** With the view that the user had, to which Undo returns. */
export type Removal = Removed & { name: string; method: string; step: StepId; selected: number[] };

export interface Bench {
  step: StepId;
  start: Entry;
  /** The rest of the tray, earlier inputs included, in order of id. */
  carried: Entry[];
  selected: number[];
  /** By `replyKey`, so that looking at another step or state loses no reply. */
  replies: Record<string, Draft[]>;
  removals: Removal[];
  nextId: number;
}

function startEntry(id: number, state: State): Entry {
  return { id, name: "Start", state, origin: id, used: false };
}

export function newBench(task: Task): Bench {
  const start = startEntry(1, firstState(task, task.examples[0], task.defaultMethod));
  return { step: "generate", start, carried: [], selected: [start.id], replies: {}, removals: [], nextId: 2 };
}

export function entriesOf(bench: Bench): Entry[] {
  return [bench.start, ...bench.carried];
}

export function isInput(entry: Entry): boolean {
  return entry.origin === entry.id;
}

export const naturally = new Intl.Collator("en", { numeric: true }).compare;

export function inputsOf(bench: Bench): [Entry, ...Entry[]] {
  const ticked = entriesOf(bench).filter((entry) => bench.selected.includes(entry.id));
  // Parts are joined in the order of the input, whichever was solved first.
  if (bench.step === "aggregate") ticked.sort((a, b) => naturally(a.share?.parts[0] ?? "", b.share?.parts[0] ?? ""));
  const [first = bench.start, ...rest] = ticked;
  return STEPS[bench.step].takesMany ? [first, ...rest] : [first];
}

export function methodOf(bench: Bench): string {
  return textOf(inputsOf(bench)[0].state.method);
}

export function replyKey(bench: Bench): string {
  const inputs = inputsOf(bench).map((entry) => [entry.id, partName(entry.state)]);
  return JSON.stringify([methodOf(bench), bench.step, inputs]);
}

export function changeReplies(bench: Bench, key: string, change: (drafts: Draft[]) => Draft[]): Bench {
  return { ...bench, replies: { ...bench.replies, [key]: change(bench.replies[key] ?? []) } };
}

/** Adds a reply. One with text takes the place of the empty boxes. */
export function addReply(bench: Bench, key: string, reply: Omit<Draft, "id">): Bench {
  const added = changeReplies(bench, key, (drafts) => [
    ...drafts.filter((draft) => draft.text || !reply.text),
    { ...reply, id: bench.nextId },
  ]);
  return { ...added, nextId: bench.nextId + 1 };
}

export function mapEntries(bench: Bench, change: (entry: Entry) => Entry): Bench {
  return { ...bench, start: change(bench.start), carried: bench.carried.map(change) };
}

export function changeEntry(bench: Bench, id: number, change: (entry: Entry) => Entry): Bench {
  return mapEntries(bench, (entry) => (entry.id === id ? change(entry) : entry));
}

export function setMethod(bench: Bench, method: string): Bench {
  return mapEntries(bench, (entry) => ({ ...entry, state: { ...entry.state, method } }));
}

/** The first of `nameAt(1)`, `nameAt(2)` and so on that is not taken. */
export function freeName(taken: Set<string>, nameAt: (number: number) => string): string {
  let number = 1;
  while (taken.has(nameAt(number))) number++;
  return nameAt(number);
}

export function byId(a: { id: number }, b: { id: number }): number {
  return a.id - b.id;
}

/** Whether the start is more than an example that nobody has worked on. */
function startHoldsWork(bench: Bench, task: Task): boolean {
  const { id, state, unread = {} } = bench.start;
  const isExample = task.examples.some(
    (example) => textOf(firstState(task, example, textOf(state.method))) === textOf(state),
  );
  const isAbout = (key: string) => (JSON.parse(key)[2] as [number][]).some(([input]) => input === id);
  return (
    !isExample ||
    Object.keys(unread).length > 0 ||
    bench.removals.length > 0 ||
    bench.carried.some((entry) => entry.origin === id) ||
    Object.entries(bench.replies).some(([key, drafts]) => isAbout(key) && drafts.some((draft) => draft.text))
  );
}

/** The input that was there stays in the tray, with its states and replies. */
export function loadExample(bench: Bench, task: Task, example: Example): Bench {
  const start = startEntry(bench.nextId, firstState(task, example, methodOf(bench)));
  const name = freeName(new Set(bench.carried.map((entry) => entry.name)), (number) => `Earlier input ${number}`);
  const earlier = startHoldsWork(bench, task) ? [{ ...bench.start, name }] : [];
  const carried = [...bench.carried, ...earlier].sort(byId);
  return { ...bench, step: "generate", start, carried, selected: [start.id], nextId: start.id + 1 };
}

export function toggle(bench: Bench, entry: Entry): Bench {
  const inputs = inputsOf(bench);
  if (!STEPS[bench.step].takesMany || entry.origin !== inputs[0].origin) return { ...bench, selected: [entry.id] };
  const others = inputs.filter(({ id }) => id !== entry.id);
  if (others.length < inputs.length) {
    return { ...bench, selected: others.length > 0 ? others.map(({ id }) => id) : [entry.origin] };
  }
  // An input is selected by default, and has nothing to merge or score until it has an answer.
  const kept = others.filter((other) => !isInput(other) || other.state.current);
  return { ...bench, selected: [...kept, entry].map(({ id }) => id) };
}

/** What every part of the workbench that edits the bench is given. */
export interface BenchProps {
  task: Task;
  bench: Bench;
  update(change: (bench: Bench) => Bench): void;
}
