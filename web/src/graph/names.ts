import type { RunStep, StepLevel, Thought } from "thoughtgraph";

export interface StepName {
  title: string;
  /** Which part, or which round. May be empty. */
  place: string;
}

/** For a node that has no label: "refine2" is "Refine 2". */
export function words(node: string): string {
  const text = node.replace(/[_-]+/g, " ").replace(/([a-z])(\d)/g, "$1 $2");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const fromOne = (indices: number[], separator: string) => indices.map((index) => index + 1).join(separator);

/** The same for all that one node does in one scope, and for every round of corrections to one thought. */
function folded(path: StepLevel[]): StepLevel[] {
  const [scope, own] = [path.at(-2), path.at(-1)];
  if (!own) return path;
  const isCorrection = scope?.operation === "repeat" && own.operation === "improve" && own.node === "correct";
  const scopes = isCorrection ? [...path.slice(0, -2), { ...scope, round: undefined }] : path.slice(0, -1);
  return [...scopes, { node: own.node, operation: own.operation, control: own.control }];
}

function keyOf({ node, index, range, round, control }: StepLevel): string {
  const place = control ? "control" : (range?.join("-") ?? index?.join(".") ?? round);
  return place === undefined ? node : `${node}[${place}]`;
}

/** Puts a run's steps into words. */
export class StepNames {
  readonly #paths: Map<string, StepLevel[]>;
  readonly #labels: Map<string, string>;
  /** The steps that work on one part of a split, and not on one of several samples. */
  readonly #onParts: Set<string>;

  /** `labels` are by node id. */
  constructor(steps: RunStep[], thoughts: Thought[], labels: Record<string, string> = {}) {
    this.#paths = new Map(steps.map(({ id, path }) => [id, path]));
    this.#labels = new Map(Object.entries(labels));
    const parts = new Set(thoughts.filter(isPart).map(({ id }) => id));
    this.#onParts = new Set(
      thoughts.filter(({ parents }) => parents.some((id) => parts.has(id))).map(({ step }) => step),
    );
  }

  /** Such as "Correct", at "part 3, round 1". */
  step(step: string): StepName {
    return this.#nameOf(step, this.#pathOf(step));
  }

  /** The name of the card that shows a step. */
  card(step: string): StepName {
    return this.#nameOf(step, folded(this.#pathOf(step)));
  }

  /** The id of the card that shows a step. */
  cardId(step: string): string {
    return folded(this.#pathOf(step)).map(keyOf).join("/") || step;
  }

  thought(thought: Thought): string {
    const { title, place } = this.step(thought.step);
    return [title, place, sampleName(thought).toLowerCase()].filter(Boolean).join(" · ");
  }

  /** The name, in one line, of a step, or of the step that a request or a check with this id belongs to. */
  around(id: string): string {
    const asked = id.replace(/#.*/, "");
    const { title, place } = this.step(this.#paths.has(asked) ? asked : asked.replace(/\/[^/]*$/, ""));
    return [title, place].filter(Boolean).join(" · ");
  }

  /** Whether `step` works on one part of a map that stands beside the step `source`. */
  startsPart(step: string, source: string): boolean {
    const scopes = this.#pathOf(step).slice(0, -1);
    const scope = scopes.at(-1);
    return scopes.length >= this.#pathOf(source).length && scope?.operation === "map" && scope.index !== undefined;
  }

  /** Whether a step makes cases whose answers code knows, to test a judge. */
  isControl(step: string): boolean {
    return this.#pathOf(step).at(-1)?.control === true;
  }

  /** Empty for the input, which no step makes. */
  #pathOf(step: string): StepLevel[] {
    return this.#paths.get(step) ?? [];
  }

  #nameOf(step: string, path: StepLevel[]): StepName {
    const own = path.at(-1);
    if (!own) return { title: words(step), place: "" };
    const places = [
      ...path.slice(0, -1).map((scope) => this.#placeIn(scope)),
      own.index && `${this.#onParts.has(step) ? "part" : "sample"} ${fromOne(own.index, ".")}`,
      own.round && `try ${own.round + 1}`,
    ];
    const title = own.control ? "Test of the judge" : (this.#labels.get(own.node) ?? words(own.node));
    return { title, place: places.filter(Boolean).join(", ") };
  }

  #placeIn({ node, index, range, round }: StepLevel): string {
    const label = this.#labels.get(node)?.toLowerCase();
    if (range) return `parts ${fromOne(range, "–")}`;
    if (round) return `${label ?? "round"} ${round}`;
    if (!index) return "";
    // A map named "chapters" works on one chapter at a time.
    const isPlural = node.endsWith("s") && !node.endsWith("ss");
    return `${label ?? (isPlural ? words(node).slice(0, -1).toLowerCase() : "part")} ${fromOne(index, ".")}`;
  }
}

/** Whether it is one of several thoughts from one reply or one piece of code. */
export function isPart(thought: Thought): boolean {
  return thought.part !== undefined;
}

/** What tells a thought from the others of its step. Empty if there can be none. */
export function sampleName({ sample, part, state, requestId }: Thought): string {
  const own = state?.part;
  if (part !== undefined) return typeof own === "string" && own ? own.slice(0, 40) : `Part ${part + 1}`;
  return sample === undefined ? "" : `${requestId ? "Reply" : "Thought"} ${sample + 1}`;
}

export function scoreText(score: number): string {
  return score.toLocaleString("en", { maximumFractionDigits: 2 });
}
