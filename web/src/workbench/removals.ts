// Undo puts one thing back, and leaves alone whatever was done since.
import {
  type Bench,
  byId,
  changeEntry,
  changeReplies,
  type Draft,
  type Entry,
  methodOf,
  type Removed,
  setMethod,
} from "./bench";
import { documentsOf, partsOf } from "./tasks";

function record(bench: Bench, name: string, removed: Removed): Bench {
  const { step, selected } = bench;
  return { ...bench, removals: [...bench.removals, { ...removed, name, method: methodOf(bench), step, selected }] };
}

/** An input takes its states with it. */
export function removeEntry(bench: Bench, { id, name, origin }: Entry): Bench {
  const entries = bench.carried.filter((entry) => entry.id === id || entry.origin === id);
  const selected = bench.selected.filter((other) => !entries.some((entry) => entry.id === other));
  return {
    ...record(bench, name, { kind: "states", entries }),
    carried: bench.carried.filter((entry) => !entries.includes(entry)),
    selected: selected.length > 0 ? selected : [origin === id ? bench.start.id : origin],
  };
}

export function removeReply(bench: Bench, key: string, draft: Draft, name: string): Bench {
  const recorded = draft.text ? record(bench, name, { kind: "reply", key, draft }) : bench;
  return changeReplies(recorded, key, (drafts) => drafts.filter(({ id }) => id !== draft.id));
}

export function removeDocument(bench: Bench, { id, state }: Entry, index: number): Bench {
  const documents = documentsOf(state);
  const [text] = documents.splice(index, 1);
  const wasPart = partsOf(state).includes(index);
  const parts = partsOf(state)
    .filter((part) => part !== index)
    .map((part) => (part > index ? part - 1 : part));
  const recorded = text
    ? record(bench, `document ${index + 1}`, { kind: "document", entry: id, index, text, wasPart })
    : bench;
  return changeEntry(recorded, id, (entry) => ({ ...entry, state: { ...state, documents, parts } }));
}

function putBack(bench: Bench, removed: Removed): Bench {
  if (removed.kind === "states") return { ...bench, carried: [...bench.carried, ...removed.entries].sort(byId) };
  if (removed.kind === "reply") {
    return changeReplies(bench, removed.key, (drafts) => [...drafts, removed.draft].sort(byId));
  }
  return changeEntry(bench, removed.entry, (entry) => {
    const documents = documentsOf(entry.state);
    const index = Math.min(removed.index, documents.length);
    documents.splice(index, 0, removed.text);
    const parts = partsOf(entry.state).map((part) => (part >= index ? part + 1 : part));
    if (removed.wasPart) parts.push(index);
    return { ...entry, state: { ...entry.state, documents, parts: parts.sort((a, b) => a - b) } };
  });
}

export function undoRemoval(bench: Bench): Bench {
  const last = bench.removals.at(-1);
  if (!last) return bench;
  const { step, selected, method } = last;
  const restored = { ...putBack(bench, last), step, selected, removals: bench.removals.slice(0, -1) };
  return methodOf(restored) === method ? restored : setMethod(restored, method);
}
