// From the states in replies to the tray, and on to the next step.
import type { State } from "thoughtgraph";
import { type Bench, byId, type Entry, freeName, inputsOf, mapEntries, naturally } from "./bench";
import { fingerprint } from "./fingerprint";
import { isUnsolved, partName, partsOf, type Task, textOf } from "./tasks";

/** A state that can be carried on. It has an id if it is in the tray already. */
export type Candidate = Omit<Entry, "id"> & { id?: number };

/** The parts of the input that an entry covers; none if it is about all of it. */
export function coveredBy({ share, state }: Candidate): string[] {
  return share?.parts ?? partsOf(state).map((index) => `Document ${index + 1}`);
}

function shareOf(bench: Bench, state: State, siblings: State[]): Entry["share"] {
  const sources = inputsOf(bench);
  const { share } = sources[0];
  if (!share) return isUnsolved(state) ? { split: fingerprint(textOf(siblings)), parts: [partName(state)] } : undefined;
  return { ...share, parts: [...new Set(sources.flatMap(coveredBy))].sort(naturally) };
}

/** "List 1 + List 2", or "List 1 to 4" for more parts that follow each other. */
function nameOfParts(parts: string[]): string {
  const numbers = parts.map((part) => Number(/\d+$/.exec(part)?.[0]));
  const isRange = parts.length > 2 && numbers.slice(1).every((number, before) => number - 1 === numbers[before]);
  return isRange ? `${parts[0]} to ${numbers.at(-1)}` : parts.join(" + ");
}

/** Gives each state of the replies a name that no other state of this input has. */
export function candidatesFrom(bench: Bench, replies: { id: number; states: State[] }[]): Candidate[] {
  const { origin } = inputsOf(bench)[0];
  const named = bench.carried.filter((entry) => entry.origin === origin);
  const taken = new Set(named.map(({ name }) => name));
  return replies.flatMap(({ id: reply, states }) =>
    states.map((state) => {
      const known = named.find((entry) => entry.reply === reply && textOf(entry.state) === textOf(state));
      if (known) return known;
      const share = shareOf(bench, state, states);
      const subject = share ? nameOfParts(share.parts) : partName(state);
      const name = freeName(taken, (number) => {
        if (isUnsolved(state)) return number > 1 ? `${subject}, split ${number}` : subject;
        return subject ? `${subject}, draft ${number}` : `Draft ${number}`;
      });
      taken.add(name);
      return { name, state, origin, reply, share, used: false };
    }),
  );
}

/** Puts states in the tray and moves on to the step that most likely follows. */
export function carry(bench: Bench, task: Task, candidates: Candidate[]): Bench {
  const sources = inputsOf(bench);
  const marked = mapEntries(bench, (entry) => (sources.includes(entry) ? { ...entry, used: true } : entry));
  let { nextId } = bench;
  const added = candidates.map((candidate): Entry => ({ ...candidate, id: candidate.id ?? nextId++, used: false }));
  const others = marked.carried.filter((entry) => !added.some(({ id }) => id === entry.id));
  const next = { ...marked, carried: [...others, ...added].sort(byId), nextId };
  return { ...next, ...suggest(next, task, added) };
}

/** Whether two entries are pieces of one whole, which one split or one set of documents makes. */
export function belongTogether(a: Entry, b: Entry): boolean {
  return (
    a.origin === b.origin &&
    a.share?.split === b.share?.split &&
    textOf(a.state.documents) === textOf(b.state.documents)
  );
}

export function partsInCommon(a: Entry, b: Entry): string[] {
  return coveredBy(a).filter((part) => coveredBy(b).includes(part));
}

function suggest(bench: Bench, task: Task, added: Entry[]): Pick<Bench, "step" | "selected"> {
  const [newest = bench.start] = added;
  const pieces = bench.carried.filter(
    (entry) => !entry.used && coveredBy(entry).length > 0 && belongTogether(entry, newest),
  );
  // A spare draft of a part is passed over once another has gone into something larger.
  const isWithin = (part: Entry, whole: Entry) =>
    coveredBy(part).length < coveredBy(whole).length && partsInCommon(part, whole).length === coveredBy(part).length;
  const open = coveredBy(newest).length > 0 ? pieces.filter((a) => !pieces.some((b) => isWithin(a, b))) : [];

  const isAnswered = (part: Entry) => open.some((other) => !isUnsolved(other.state) && partsInCommon(part, other)[0]);
  const unsolved = open.find((entry) => isUnsolved(entry.state) && !isAnswered(entry));
  if (unsolved) return { step: "generate", selected: [unsolved.id] };

  const solved = open.filter((entry) => !isUnsolved(entry.state));
  for (const first of solved) {
    const second = solved.find((other) => partsInCommon(first, other).length === 0);
    if (second) return { step: "aggregate", selected: [first.id, second.id] };
  }
  return { step: "score", selected: (task.scoresOneAtATime ? [newest] : added).map(({ id }) => id) };
}
