import type { RunRequest, Thought } from "thoughtgraph";
import { isPart, type StepNames } from "./names";

/** A run's thoughts, indexed by how they are related. */
export interface Family {
  names: StepNames;
  byId: Map<string, Thought>;
  /** By `names.cardId`. */
  byStep: Map<string, Thought[]>;
  /** The thoughts that were made from each. */
  children: Map<string, Thought[]>;
  /** The requests whose replies the user has edited. */
  editedIds: ReadonlySet<string>;
  /** The ratings, validations and checks of each thought. They make no thought of their own. */
  judgements: Map<string, RunRequest[]>;
}

export function addTo<T>(groups: Map<string, T[]>, key: string, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function familyOf(
  thoughts: Thought[],
  requests: RunRequest[],
  names: StepNames,
  editedIds: ReadonlySet<string> = new Set(),
): Family {
  const family: Family = {
    names,
    byId: new Map(),
    byStep: new Map(),
    children: new Map(),
    editedIds,
    judgements: new Map(),
  };
  for (const thought of thoughts) {
    family.byId.set(thought.id, thought);
    addTo(family.byStep, names.cardId(thought.step), thought);
    for (const parent of thought.parents) addTo(family.children, parent, thought);
  }
  for (const request of requests) {
    if (request.kind !== "score" && request.kind !== "validate" && request.kind !== "check") continue;
    for (const judged of request.parents) addTo(family.judgements, judged, request);
  }
  return family;
}

export function isWaiting(request: RunRequest): boolean {
  return request.notes === undefined;
}

const UNREAD_CODES = new Set(["no_answer", "truncated", "failed"]);

/** Whether its reply has come, and held no answer. */
export function isUnread({ span, notes }: RunRequest): boolean {
  return !span && notes !== undefined && notes.some(({ code }) => UNREAD_CODES.has(code));
}

/** Which scores win, if every choice so far says the same. A score may count merits or faults. */
export function winningScores({ byStep }: Family): "Lower" | "Higher" | undefined {
  const signs = new Set<number>();
  for (const thoughts of byStep.values()) {
    const winner = thoughts.find((thought) => thought.kept)?.score;
    if (winner === undefined) continue;
    for (const { status, score } of thoughts) {
      if (status === "beaten" && score !== undefined && score !== winner) signs.add(Math.sign(winner - score));
    }
  }
  if (signs.size !== 1) return undefined;
  return signs.has(1) ? "Higher" : "Lower";
}

/** The ids of a thought and of all that it comes from, nearest first. */
export function descentOf(family: Family, id: string | undefined): Set<string> {
  const line = new Set(id !== undefined && family.byId.has(id) ? [id] : []);
  for (const each of line) for (const parent of family.byId.get(each)?.parents ?? []) line.add(parent);
  return line;
}

const LEAD_ORDER: Thought["status"][] = ["kept", "waiting", "beaten", "rejected"];

/** The thought that stands for several. */
export function leadOf(thoughts: Thought[]): Thought {
  return thoughts.reduce((best, each) =>
    LEAD_ORDER.indexOf(each.status) < LEAD_ORDER.indexOf(best.status) ? each : best,
  );
}

/** A step's thoughts by reply: the parts of a split go together. Each group is one mark, wherever marks are shown. */
export function repliesIn(thoughts: Thought[]): Thought[][] {
  const groups = new Map<string, Thought[]>();
  for (const thought of thoughts) {
    const folds = isPart(thought) && thought.status !== "beaten";
    addTo(groups, folds ? (thought.requestId ?? thought.step) : thought.id, thought);
  }
  return [...groups.values()];
}

/** A reply that arrives or is edited may split into parts, or cease to. A selection stays with the reply. */
export function successorOf({ byId }: Family, selected: Thought): Thought | undefined {
  const isSibling = ({ step, requestId }: Thought) => step === selected.step && requestId === selected.requestId;
  return byId.get(selected.id) ?? [...byId.values()].find(isSibling);
}
