import type { Thought } from "thoughtgraph";
import { addTo } from "./family";

const stateOf = ({ state }: Thought) => JSON.stringify(state);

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
    const unclaimed = new Set(winners);
    for (const [place, thought] of scored.entries()) {
      const state = stateOf(thought);
      const winner = [...unclaimed].find((each) => each.score === thought.score && stateOf(each) === state);
      if (winner && unclaimed.delete(winner)) continue;
      beaten.add(thought);
      const original = made[place];
      if (original && stateOf(original) === state) beaten.add(original);
    }
  }
  return thoughts.map((thought) => (beaten.has(thought) ? { ...thought, status: "beaten", kept: false } : thought));
}
