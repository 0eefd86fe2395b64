import type { Graph, Operation, State, Thought } from "thoughtgraph";

export interface StepName {
  title: string;
  /** Which part, or which round. May be empty. */
  place: string;
}

function words(id: string): string {
  const text = id
    .replace(/^\d+-|(?<=best)_n$|_evaluator$/g, "")
    .replace(/[_-]+/g, " ")
    .replace(/([a-z])(\d)/g, "$1 $2");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The operation of each node that holds a graph, by its path of ids, such as `parts/repair`. */
function* scopesIn(graph: Graph | undefined, above = ""): Generator<[string, Operation]> {
  for (const node of graph?.nodes ?? []) {
    if (!("graph" in node)) continue;
    yield [above + node.id, node.op];
    yield* scopesIn(node.graph, `${above}${node.id}/`);
    if (node.op === "reduce") yield* scopesIn(node.root, `${above}${node.id}/`);
  }
}

/** Puts the ids of a graph's steps into words. */
export class StepNames {
  readonly #scopes: Map<string, Operation>;

  constructor(graph?: Graph) {
    this.#scopes = new Map(scopesIn(graph));
  }

  /** `parts[2]/repair[1]/correct` is "Correct", at "part 3, round 1". */
  step(step: string): StepName {
    const scopes = step.split("/");
    const [, name = step, sample, again] = /^(.*?)(?:\[(\d+)(?:~(\d+))?\])?$/.exec(scopes.pop() ?? "") ?? [];
    const places = scopes.map((_, depth) => this.#placeIn(scopes.slice(0, depth + 1))).filter(Boolean);
    const order = /^(\d+)-/.exec(name)?.[1];
    if (order) places.push(`step ${order}`);
    if (sample) places.push(`sample ${Number(sample) + 1}`);
    if (again) places.push(`try ${Number(again) + 1}`);
    return { title: words(name), place: places.join(", ") };
  }

  thought(thought: Thought): string {
    const { title, place } = this.step(thought.step);
    return [title, place, sampleName(thought).toLowerCase()].filter(Boolean).join(" · ");
  }

  /** Tries at mending one step's thoughts are steps of their own, but are shown as one. */
  folded(step: string): string {
    const whole = step.replace(/\[\d+(~\d+)?\]$/, "");
    if (!whole.endsWith("]/correct")) return whole;
    const scopes = whole.split("/").slice(0, -1);
    return this.#operationOf(scopes) === "repeat" ? [...scopes.slice(0, -1), "correct"].join("/") : whole;
  }

  /** Whether `step` works on one part of a map that stands beside the step `source`. */
  startsPart(step: string, source: string): boolean {
    const scopes = step.split("/").slice(0, -1);
    const isInside = scopes.length >= source.split("/").length;
    return isInside && scopes.at(-1)?.endsWith("]") === true && this.#operationOf(scopes) === "map";
  }

  #operationOf(scopes: string[]): Operation | undefined {
    return this.#scopes.get(scopes.join("/").replace(/\[[^\]]*\]/g, ""));
  }

  /** A map counts its parts from 0, and a repeat its rounds from 1. */
  #placeIn(scopes: string[]): string {
    const [, name = "", from, to] = /^(.*)\[(\d+)(?:-(\d+))?\]$/.exec(scopes.at(-1) ?? "") ?? [];
    if (from === undefined) return "";
    if (to !== undefined) return `parts ${Number(from) + 1}–${Number(to) + 1}`;
    if (this.#operationOf(scopes) === "repeat") return `round ${from}`;
    return `${/[^s]s$/.test(name) ? words(name).slice(0, -1).toLowerCase() : "part"} ${Number(from) + 1}`;
  }
}

/** Whether it is one of several thoughts from one reply or one piece of code. */
export function isPart(thought: Thought): boolean {
  return thought.id !== thought.step && /\.\d+$/.test(thought.id);
}

/** What tells a thought from the others of its step. Empty if there can be none. */
export function sampleName(thought: Thought): string {
  const [, sample, part] = /^(?:#(\d+))?(?:\.(\d+))?$/.exec(thought.id.slice(thought.step.length)) ?? [];
  const own = thought.state?.part;
  if (part) return typeof own === "string" && own ? own.slice(0, 40) : `Part ${Number(part) + 1}`;
  return sample ? `${thought.requestId ? "Reply" : "Thought"} ${Number(sample) + 1}` : "";
}

export function scoreText(score: number): string {
  return score.toLocaleString("en", { maximumFractionDigits: 2 });
}

const TELLING_KEYS = ["current", "sub_text", "subset", "original", "documents", "items", "set1"];
const GIST_LENGTH = 160;

/** The start of the part of a state that says most. */
export function gistOf(state: State | undefined): string {
  if (!state) return "";
  const telling = (value: unknown) => value !== undefined && value !== null && value !== "";
  const value = TELLING_KEYS.map((key) => state[key]).find(telling) ?? state;
  const short = (_key: string, each: unknown) =>
    typeof each === "string" || Array.isArray(each) ? each.slice(0, GIST_LENGTH) : each;
  return (typeof value === "string" ? value : JSON.stringify(value, short)).slice(0, GIST_LENGTH);
}
