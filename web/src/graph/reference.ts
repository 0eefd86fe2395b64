import type { Thought } from "thoughtgraph";
import { addTo } from "./family";

const stateOf = ({ state }: Thought) => JSON.stringify(state);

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
  const byStep = new Map<string, Thought[]>();
  for (const thought of thoughts) addTo(byStep, thought.step, thought);
  const steps = [...byStep.values()];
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
