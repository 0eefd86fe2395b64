import type { Note } from "../types.js";
import { thinkingWithin } from "./cap-settings.js";
import type { Draft } from "./draft.js";
import { type Peer, quote } from "./failure.js";

export function warnOncePerCode(): (warning: Note) => void {
  const seen = new Set<string>();
  return ({ code, message }) => {
    if (!seen.has(code)) console.warn(`thoughtgraph: ${message}`);
    seen.add(code);
  };
}

/** What a reply's flags cannot say about its ending. */
export function endingWarning({ ending, reason, text }: Draft, peer: Peer): Note | undefined {
  if (ending === "unknown") {
    const how = reason ? `the unknown finish reason "${quote(reason, peer)}"` : "no finish reason";
    return { code: "unknown_finish", message: `A reply ended with ${how}, so it counts as cut off.` };
  }
  if (ending !== "truncated" || text) return undefined;
  const message = "The model reached its token limit before it began to answer, probably while reasoning.";
  return { code: "no_room_to_answer", message: `${message} Raise maxTokens or the budget.` };
}

export function thinkingWarning(budget: number | undefined, cap: number | undefined): Note | undefined {
  const fitted = budget && thinkingWithin(budget, cap);
  if (fitted === budget) return undefined;
  const outcome = fitted ? `so it was lowered to ${fitted}` : "so it was left out";
  return {
    code: "thinking_lowered",
    message: `A thinking budget of ${budget} tokens does not fit a cap of ${cap}, ${outcome}. Raise maxTokens or the budget.`,
  };
}
