import type { Thought } from "thoughtgraph";
import { addTo } from "./family";
import { type StepName, StepNames, words } from "./names";

const stateOf = ({ state }: Thought) => JSON.stringify(state);

function byStep(thoughts: Thought[]): Thought[][] {
  const steps = new Map<string, Thought[]>();
  for (const thought of thoughts) addTo(steps, thought.step, thought);
  return [...steps.values()];
}

/** The paper's format has no nodes, so a step is named by its operation and its place in the file. */
export class ReferenceNames extends StepNames {
  readonly #names = new Map<string, StepName>();

  constructor(thoughts: Thought[]) {
    super([], []);
    for (const { step, operation } of thoughts) {
      if (this.#names.has(step)) continue;
      const title = operation === "keep_best_n" ? "Keep best" : words(operation);
      this.#names.set(step, { title, place: `step ${this.#names.size + 1}` });
    }
  }

  override step(step: string): StepName {
    return this.#names.get(step) ?? super.step(step);
  }

  override card(step: string): StepName {
    return this.step(step);
  }
}

/** Numbers the thoughts of each step. */
export function withSamples(thoughts: Thought[]): Thought[] {
  return byStep(thoughts).flatMap((step) => step.map((thought, sample) => ({ ...thought, sample })));
}

/** Takes out one thought for each of `others` that has its state, the first such. */
function without(thoughts: Thought[], others: Thought[]): Thought[] {
  const left = new Map<string, Thought[]>();
  for (const other of others) addTo(left, stateOf(other), other);
  return thoughts.filter((thought) => !left.get(stateOf(thought))?.pop());
}

/**
 * The paper's format has no statuses. But it lists a `keep_best_n` right after the `score` that it chose from, and
 * that right after the step whose thoughts it scored, so the losers can be told.
 */
export function withChoices(thoughts: Thought[]): Thought[] {
  const steps = byStep(thoughts);
  const beaten = new Set<Thought>();
  for (const [index, winners] of steps.entries()) {
    const [made = [], scored = []] = [steps[index - 2], steps[index - 1]];
    if (winners[0]?.operation !== "keep_best_n" || scored[0]?.operation !== "score") continue;
    const losers = without(scored, winners);
    // The score may also hold an earlier best, so its thoughts are not always those of the step before.
    const lost = new Set(losers.map(stateOf));
    const madeAndLost = without(made, winners).filter((thought) => lost.has(stateOf(thought)));
    for (const thought of [...losers, ...madeAndLost]) beaten.add(thought);
  }
  return thoughts.map((thought) => (beaten.has(thought) ? { ...thought, status: "beaten", kept: false } : thought));
}
