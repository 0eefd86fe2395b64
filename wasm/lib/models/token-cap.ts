import type { Failure } from "./failure.js";

/** Below this, the cap is not what is wrong. */
const LEAST_CAP = 256;

/** The smallest of the limits that are set, as a 32-bit count. */
export function smallestCap(...limits: (number | undefined)[]): number | undefined {
  const cap = Math.min(...limits.map((limit) => limit ?? Infinity));
  return cap === Infinity ? undefined : Math.max(1, Math.min(Math.floor(cap), 2 ** 31 - 1));
}

export interface LowerCap {
  cap: number;
  /** The limit is the model's, so it holds for other prompts too. */
  lasting: boolean;
}

/** The cap to try next, if the provider turned down `cap` as too large. It is lowered, never dropped: it is a budget. */
export function lowerCap({ code, facts }: Failure, cap: number, prompt: string): LowerCap | undefined {
  const { said = "", retryable } = facts;
  if (retryable || code === "bad_key") return undefined;
  const namesCap = /max_?(completion_|output_?|new_)?tokens|requested/i.test(said);
  if (!namesCap && !new RegExp(`\\b${cap}\\b`).test(said)) return undefined;
  const stated = (pattern: RegExp): number => Number(pattern.exec(said)?.[1]);

  const most =
    stated(/(?:at most|less than or equal to|<=|\[1,|tokens: \d+ >) `?(\d+)/) || stated(/(\d+) \(exclusive/) - 1;
  if (code !== "quota_exhausted" && most >= LEAST_CAP && most < cap) return { cap: most, lasting: true };

  let next: number;
  if (code === "quota_exhausted") {
    next = stated(/can only afford (\d+)/);
  } else if (code === "prompt_too_long") {
    // The prompt and the reply share a window, and only the provider can count the prompt's tokens.
    const window = stated(/(?:context length (?:is|of)|Limit|>) (\d+)/) || cap;
    next = Math.min(cap / 2, Math.max(window - prompt.length / 2, window / 8));
  } else if (code === "bad_request" && !/at least|greater than `?thinking|unsupported|not supported/i.test(said)) {
    next = Math.min(2 ** Math.ceil(Math.log2(cap) - 1), 65_536);
  } else {
    return undefined;
  }
  return next >= LEAST_CAP && next < cap ? { cap: Math.floor(next), lasting: code === "bad_request" } : undefined;
}
