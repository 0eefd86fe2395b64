import type { Thought } from "thoughtgraph";
import { type Family, isWaiting, leadOf, repliesIn } from "./family";
import { isPart, type StepNames, sampleName } from "./names";

export type Status = Thought["status"];

export interface Sample {
  id: string;
  status: Status;
  /** A model is writing it, or judging it, now. */
  active: boolean;
  /** A rating or a validation of it has yet to come. */
  unjudged: boolean;
}

/** A box in the graph: a step with its samples folded in, or one part of a split. */
export interface Card {
  id: string;
  kind: "input" | "step" | "part";
  title: string;
  place: string;
  /** The thought that stands for the card. */
  lead: string;
  status: Status;
  score?: number;
  /** Why a kept thought deserves a look. Empty if it does not. */
  flag: string;
  byCode: boolean;
  /** The user has edited one of its replies, or a judgement of one. */
  isEdited: boolean;
  samples: Sample[];
  judged: { done: number; of: number; verb: "rated" | "checked" };
  /** The ids of the cards that it works from. */
  sources: string[];
}

export interface Cards {
  cards: Card[];
  /** The card that shows each thought. */
  cardOf: Map<string, string>;
}

/** The thoughts of a step that each start a branch. */
function partsOf(thoughts: Thought[], children: Map<string, Thought[]>, names: StepNames): Thought[] {
  const startsBranch = (thought: Thought) => {
    const next = children.get(thought.id);
    if (isPart(thought)) return thought.kept || next !== undefined;
    return next?.some((child) => child.parents.length === 1 && names.startsPart(child.step, thought.step));
  };
  const parts = thoughts.filter(startsBranch);
  const nextSteps = new Set(parts.map((part) => children.get(part.id)?.map(({ step }) => names.cardId(step))[0]));
  return nextSteps.size > 1 ? parts : [];
}

function flagOf({ valid, solved, notes }: Thought): string {
  if (valid === false) return notes.length > 0 ? "see note" : "not valid";
  if (notes.some(({ code }) => code === "not_checked")) return "not checked";
  return solved === false ? "unsolved" : "";
}

/** Some controls are meant to be found not valid, so only a verdict against the expected one deserves a look. */
function controlFlagOf(controls: Thought[]): string {
  return controls.some(({ valid, state }) => valid !== undefined && valid !== state?.expected) ? "failed" : "";
}

/** Leaves out a source that another one descends from: the line through that other one already shows it. */
function nearest(sources: string[], cards: Map<string, Card>): string[] {
  if (sources.length < 2) return sources;
  const above = new Set(sources.flatMap((id) => cards.get(id)?.sources ?? []));
  for (const id of above) for (const source of cards.get(id)?.sources ?? []) above.add(source);
  return sources.filter((id) => !above.has(id));
}

/** Folds thoughts into cards. */
export function cardsOf(family: Family, activeIds?: ReadonlySet<string>): Cards {
  function sampleOf({ id, status, requestId }: Thought): Sample {
    const awaited = family.judgements.get(id)?.filter(isWaiting) ?? [];
    const asked = [requestId, ...awaited.map((request) => request.id)];
    const active = asked.some((each) => each !== undefined && activeIds?.has(each));
    return { id, status, active, unjudged: awaited.length > 0 };
  }

  function summary(thoughts: Thought[]) {
    const lead = leadOf(thoughts);
    const judgements = [...new Set(thoughts.flatMap(({ id }) => family.judgements.get(id) ?? []))];
    return {
      lead: lead.id,
      status: lead.status,
      score: lead.kept && thoughts.every(({ kept, score }) => !kept || score === lead.score) ? lead.score : undefined,
      flag: family.names.isControl(lead.step) ? controlFlagOf(thoughts) : lead.kept ? flagOf(lead) : "",
      byCode: lead.parents.length > 0 && thoughts.every((thought) => !thought.requestId),
      isEdited: [...thoughts.map(({ requestId }) => requestId), ...judgements.map(({ id }) => id)].some(
        (id) => id !== undefined && family.editedIds.has(id),
      ),
      samples: repliesIn(thoughts).map(leadOf).map(sampleOf),
      judged: {
        done: judgements.filter((request) => !isWaiting(request)).length,
        of: judgements.length,
        verb: judgements.some(({ kind }) => kind === "score") ? ("rated" as const) : ("checked" as const),
      },
    };
  }

  const cards = new Map<string, Card>();
  const cardOf = new Map<string, string>();
  for (const [step, thoughts] of family.byStep) {
    const kind = thoughts[0]?.operation === "input" ? "input" : "step";
    const parents = new Set(thoughts.flatMap((thought) => thought.parents));
    const sources = nearest([...new Set([...parents].flatMap((parent) => cardOf.get(parent) ?? []))], cards);
    const parts = partsOf(thoughts, family.children, family.names);
    const name = family.names.card(thoughts[0]?.step ?? step);
    const place = parts.length > 0 && !name.place ? `${parts.length} parts` : name.place;
    cards.set(step, { id: step, kind, title: name.title, place, ...summary(thoughts), sources });
    for (const thought of thoughts) cardOf.set(thought.id, step);
    for (const part of parts) {
      cards.set(part.id, {
        id: part.id,
        kind: "part",
        title: sampleName(part),
        place: "",
        ...summary([part]),
        sources: [step],
      });
      cardOf.set(part.id, part.id);
    }
  }
  return { cards: [...cards.values()], cardOf };
}
