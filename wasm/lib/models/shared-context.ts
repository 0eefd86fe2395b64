import type { ServerFacts } from "./server-facts.js";

/** What a reply is taken to need, unless its prompt or an earlier reply is longer. */
const USUAL_REPLY_TOKENS = 256;

/**
 * How many tokens may be in flight on a server whose slots share one context, as llama-server's do by default.
 * When that context overflows, the server fails every request that it is working on.
 */
export class SharedContext {
  room = Infinity;
  private longestReply = 0;

  reset({ sharesContext, contextTokens }: ServerFacts): void {
    this.room = (sharesContext && contextTokens) || Infinity;
  }

  /** A guess at how much of the context a request will fill. */
  tokensFor(promptTokens: number, cap = Infinity): number {
    return promptTokens + Math.min(cap, Math.max(USUAL_REPLY_TOKENS, promptTokens, this.longestReply));
  }

  noteReply(completionTokens = 0): void {
    this.longestReply = Math.max(this.longestReply, completionTokens);
  }

  /** `inFlight` is the guess for all that overflowed together. If that was within the context, guesses are too low. */
  noteOverflow(inFlight: number, contextTokens = Infinity): void {
    this.room = Math.min(this.room, inFlight > contextTokens ? contextTokens : inFlight / 2);
  }
}
