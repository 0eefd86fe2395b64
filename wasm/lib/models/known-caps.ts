import type { Failure } from "./failure.js";
import { smallestCap, statedAllowance } from "./token-cap.js";
import { likelyTokens } from "./token-estimate.js";

/** The user may move to a larger plan, and no server would say so. */
const ALLOWANCE_LIFE_MS = 600_000;

/** Some providers count a request's whole cap against the tokens that they allow in a minute. */
interface Allowance {
  tokens: number;
  learnedAt: number;
  /** A request has had to wait because of its cap. */
  ranOut: boolean;
}

/** Which caps on a reply one model takes, as far as its server has shown. */
export class KnownCaps {
  /** The most that the model can write in one reply. */
  modelCap: number | undefined;
  private lastAllowance: Allowance | undefined;
  private longestReply = 0;

  /** `ownCap` is the user's setting. */
  constructor(private readonly ownCap: number | undefined) {}

  get allowance(): Allowance | undefined {
    const known = this.lastAllowance;
    return known && Date.now() - known.learnedAt < ALLOWANCE_LIFE_MS ? known : undefined;
  }

  /** The cap to send, given the most that the caller can afford. Where nobody set one, the server chooses. */
  capFor(prompt: string, affordable: number | undefined): number | undefined {
    const wanted = smallestCap(affordable, this.ownCap);
    return wanted && smallestCap(wanted, this.modelCap, this.partOfAllowance(prompt));
  }

  noteReply(completionTokens = 0): void {
    this.longestReply = Math.max(this.longestReply, completionTokens);
  }

  noteFailure(failure: Failure, cap: number): void {
    const { limit, used, requested, period } = statedAllowance(failure) ?? {};
    if (!limit || period !== "min" || Number(requested) < cap) return;
    this.lastAllowance = { tokens: limit, learnedAt: Date.now(), ranOut: Boolean(used) };
  }

  /** A budget's cap says what is affordable, not what is needed, so it must not take the whole minute. */
  private partOfAllowance(prompt: string): number | undefined {
    const { tokens, ranOut } = this.allowance ?? {};
    if (!tokens) return undefined;
    const promptTokens = likelyTokens(prompt);
    const room = Math.max(tokens - promptTokens, tokens / 8);
    if (this.ownCap) return room;
    const isTight = ranOut && this.longestReply > 0;
    const part = isTight ? Math.max(tokens / 16, 1024) : Math.max(tokens / 4, Math.min(tokens / 2, 4096));
    return Math.min(room, Math.max(part, promptTokens, 3 * this.longestReply));
  }
}
