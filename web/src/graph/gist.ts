import type { State, Thought } from "thoughtgraph";

/** An answer says most, and after it the state's share of the input. */
const TELLING_KEYS = ["current", "answers", "sub_text", "subset", "original", "documents", "items", "set1", "text"];
const POINTERS = new Map(Object.entries({ part: "the input", section: "the input", batch: "the judge's questions" }));
const GIST_LENGTH = 160;

function startOf(value: unknown): string {
  const short = (_key: string, each: unknown) =>
    typeof each === "string" || Array.isArray(each) ? each.slice(0, GIST_LENGTH) : each;
  return (typeof value === "string" ? value : (JSON.stringify(value, short) ?? "")).slice(0, GIST_LENGTH);
}

/** A state such as `{ part: 3 }` only points into the task's plan, from 0. */
function pointerIn(state: State): string | undefined {
  const [first, ...others] = Object.entries(state);
  if (!first || others.length > 0 || !Number.isInteger(first[1])) return undefined;
  const whole = POINTERS.get(first[0]);
  return whole && `${first[0]} ${Number(first[1]) + 1} of ${whole}`;
}

/** The start of what says most about a thought. `input` is the problem's, which the first state need not hold. */
export function gistOf({ state, operation }: Thought, input?: State): string {
  if (!state) return "";
  const isTelling = (value: unknown) => value !== undefined && value !== null && value !== "";
  const telling = TELLING_KEYS.map((key) => state[key]).find(isTelling);
  return startOf(telling ?? (operation === "input" ? input : undefined) ?? pointerIn(state) ?? state);
}
