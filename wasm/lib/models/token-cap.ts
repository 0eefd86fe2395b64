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
  /** The provider named that limit, so no success is needed to confirm it. */
  stated?: boolean;
}

/** The figures of "tokens per minute (TPM): Limit 6000, Used 5034, Requested 1443", as Groq and OpenAI put it. */
export function statedAllowance({ facts }: Failure) {
  const figures = /tokens per (min|day)[^:]*: Limit (\d+),(?: Used (\d+),)? Requested ~?(\d+)/i.exec(facts.said ?? "");
  if (!figures) return undefined;
  const [, period, limit, used = 0, requested] = figures;
  return { period: period.toLowerCase(), limit: Number(limit), used: Number(used), requested: Number(requested) };
}

/** The cap that what is left of the credit, or of the day's tokens, still covers. */
function affordableCap(failure: Failure, cap: number): number {
  const allowance = statedAllowance(failure);
  if (!allowance) return Number(/can only afford (\d+)/.exec(failure.facts.said ?? "")?.[1]);
  const { limit, used, requested } = allowance;
  return requested > cap ? Math.min(cap / 2, limit - used - (requested - cap)) : 0;
}

const ASKS_FOR_MORE = /at least|too (small|low)|higher|below minimum|greater than `?thinking/i;

/**
 * The cap to try next, if the provider turned down `cap` as too large. It is lowered, never dropped: it is a budget.
 * Where none was sent, the provider has reckoned with the model's largest.
 */
export function lowerCap(failure: Failure, cap: number | undefined, prompt: string): LowerCap | undefined {
  const { code, facts } = failure;
  const below = (next: number, lasting = false): LowerCap | undefined =>
    next >= LEAST_CAP && next < (cap ?? Infinity) ? { cap: Math.floor(next), lasting } : undefined;
  if (code === "quota_exhausted") return below(affordableCap(failure, cap ?? Infinity));
  const { said = "", retryable } = facts;
  if (!cap || retryable || code === "bad_key") return undefined;
  const namesCap = /max_?(completion_|output_?|new_)?tokens|requested/i.test(said);
  if (!namesCap && !new RegExp(`\\b${cap}\\b`).test(said)) return undefined;
  const stated = (pattern: RegExp): number => Number(pattern.exec(said)?.[1]);

  const most =
    stated(/(?:at most|less than or equal to|<=|\[1,|tokens: \d+ >) `?(\d+)/) || stated(/(\d+) \(exclusive/) - 1;
  if (most >= LEAST_CAP && most < cap) return { cap: most, lasting: true, stated: code === "bad_request" };

  if (code === "prompt_too_long") {
    // The prompt and the reply share a window, and only the provider can count the prompt's tokens.
    const window = stated(/(?:context length (?:is|of)|Limit|>) (\d+)/) || cap;
    return below(Math.min(cap / 2, Math.max(window - prompt.length / 2, window / 8)));
  }
  if (code !== "bad_request" || ASKS_FOR_MORE.test(said) || /unsupported|not supported/i.test(said)) return undefined;
  return below(Math.min(2 ** Math.ceil(Math.log2(cap) - 1), 65_536), true);
}
