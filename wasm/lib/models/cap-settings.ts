// The user's own settings, in `extraBody` or `providerOptions`, that bear on how much output is billed.
import { smallestCap } from "./token-cap.js";

export type Settings = Record<string, unknown>;

const CAP_FIELD = /^(max_?(completion_?|output_?|new_?)?tokens|n_predict)$/i;
/** Each sample has the whole cap, and only the first is read. */
const SAMPLES_FIELD = /^(n|best_?of|candidate_?count)$/i;
/** Anthropic takes no smaller budget for thinking. */
export const LEAST_THINKING = 1024;
const LEAST_ANSWER = 256;

/** Some servers take -1 for "no limit". */
export function positive(value: unknown): number | undefined {
  return typeof value === "number" && value >= 1 ? value : undefined;
}

/** The lowest cap that `settings` has, under any of its names. */
export function capIn(settings: Settings | undefined): number | undefined {
  return smallestCap(...Object.entries(settings ?? {}).map(([key, value]) => capOf(key, value)));
}

function capOf(key: string, value: unknown): number | undefined {
  return CAP_FIELD.test(key) ? positive(value) : undefined;
}

/** A copy of `settings` in which nothing allows more output than `cap`. */
export function withinCap(settings: Settings | undefined, cap: number | undefined): Settings {
  const within = { ...settings };
  if (!cap) return within;
  for (const [key, value] of Object.entries(within)) {
    if (CAP_FIELD.test(key) && value !== undefined) within[key] = smallestCap(cap, capOf(key, value));
    if (SAMPLES_FIELD.test(key) && Number(value) > 1) within[key] = 1;
    // Each of Anthropic's fallback models may have a cap of its own.
    if (key === "fallbacks" && Array.isArray(value)) {
      within[key] = value.map((each) => (typeof each === "object" ? withinCap(each, cap) : each));
    }
  }
  return within;
}

/** How much of a thinking budget fits under `cap` with room for an answer. 0 if the model cannot think at all. */
export function thinkingWithin(budget: number, cap: number | undefined): number {
  if (!cap || budget < cap) return budget;
  return cap < LEAST_THINKING + LEAST_ANSWER ? 0 : Math.max(LEAST_THINKING, Math.floor(cap / 2));
}

/** Where a body has a thinking budget that must be below its cap: Anthropic's field, and OpenRouter's. */
const THINKING_FIELDS = [
  ["thinking", "budget_tokens"],
  ["reasoning", "max_tokens"],
] as const;

export function thinkingIn(body: Settings | undefined): number | undefined {
  return THINKING_FIELDS.map(([field, key]) => positive(Object(body?.[field])[key])).find(Boolean);
}

/** `withinCap` for a request's body, whose thinking budget is made to fit too. */
export function bodyWithinCap(extraBody: Settings | undefined, cap: number | undefined): Settings {
  const body = withinCap(extraBody, cap);
  for (const [field, key] of THINKING_FIELDS) {
    const budget = positive(Object(body[field])[key]);
    if (!budget) continue;
    const fitted = thinkingWithin(budget, cap);
    body[field] = fitted ? { ...Object(body[field]), [key]: fitted } : undefined;
  }
  return body;
}
