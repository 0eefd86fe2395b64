import type { Note, Reply, ReplyUsage } from "../types.js";
import { Failure } from "./failure.js";

/** `unknown` is never taken for success. */
export type Ending = "complete" | "truncated" | "refused" | "unknown";

/** The core takes no longer reply, and a model that loops must not fill the memory. */
const MAX_TEXT = 8 * 2 ** 20;

/** Anthropic's stop reason for a reply that missed its schema, and must not be used. */
export const SCHEMA_MISSED = "schema_enforcement_failed";

/** The reply of one attempt, as it arrives. */
export class Draft {
  text = "";
  ending?: Ending;
  /** The provider's word for the ending. */
  reason = "";
  /** Nothing more is worth waiting for. */
  closed = false;
  readonly usage: ReplyUsage = {};

  constructor(private readonly onText?: (delta: string) => void) {}

  write(delta: unknown): void {
    if (typeof delta !== "string" || !delta || this.closed) return;
    this.text += delta;
    this.onText?.(delta);
    if (this.text.length > MAX_TEXT) {
      this.ending = "truncated";
      this.closed = true;
    }
  }

  /** Providers' counts are running totals, so the last one stands. Parts that are absent count as nothing. */
  count(key: keyof ReplyUsage, ...parts: unknown[]): void {
    const known = parts.filter((part): part is number => Number.isFinite(part) && Number(part) >= 0);
    if (known.length > 0) this.usage[key] = known.reduce((sum, part) => sum + part);
  }

  /** Takes any provider's finish reason. They differ in spelling, and never in meaning. */
  end(reason: unknown): void {
    if (!reason || this.closed) return;
    this.reason = String(reason);
    const is = (words: RegExp): boolean => words.test(this.reason);
    if (is(/^(error|abort(ed)?|interrupted|insufficient_system_resource)$/i)) {
      this.ending = undefined;
      throw new Failure("provider_error", "broke off its reply", { said: this.reason, retryable: true });
    }
    if (this.reason === SCHEMA_MISSED) {
      this.ending = undefined;
      throw new Failure("bad_request", "could not follow the schema", { said: this.reason });
    }
    if (is(/^(stop|end_turn|stop_sequence|eos|eos_token)$/i)) this.ending = "complete";
    else if (is(/^(length|max_tokens|model_length|model_context_window_exceeded)$/i)) this.ending = "truncated";
    else if (is(/^(content.filter|refusal|safety|recitation|language|blocklist|prohibited_content|spii)$/i)) {
      this.ending = "refused";
    } else this.ending = "unknown";
  }

  reply(): Reply {
    return {
      text: this.text,
      truncated: this.ending === "truncated" || this.ending === "unknown",
      ...(this.ending === "refused" && { refused: true }),
      ...(Object.keys(this.usage).length > 0 && { usage: { ...this.usage } }),
    };
  }

  /** What the reply's flags cannot say. `quote` makes the provider's words safe to show. */
  *warnings(prompt: string, quote: (said: string) => string): Generator<Note> {
    if (this.ending === "unknown") {
      const reason = this.reason ? `the unknown finish reason "${quote(this.reason)}"` : "no finish reason";
      yield { code: "unknown_finish", message: `A reply ended with ${reason}, so it counts as cut off.` };
    }
    if (this.ending === "truncated" && !this.text) {
      const message = "The model reached its token limit before it began to answer, probably while reasoning.";
      yield { code: "no_room_to_answer", message: `${message} Raise maxTokens or the budget.` };
    }
    const { promptTokens } = this.usage;
    const least = promptTokens ? fewestTokens(prompt) : 0;
    if (promptTokens && least > 1000 && promptTokens < 0.7 * least) {
      yield {
        code: "prompt_cut",
        message:
          `The server read ${promptTokens} tokens of a prompt that has about ${least} or more, so it seems to have ` +
          "cut it. Raise its context size (for Ollama, OLLAMA_CONTEXT_LENGTH), or split the input into smaller parts.",
      };
    }
  }
}

/** Tokenizers seldom join words, numbers and runs of punctuation. */
function fewestTokens(text: string): number {
  let count = 0;
  for (const _ of text.matchAll(/[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{M}\p{N}]+/gu)) count++;
  return count;
}
