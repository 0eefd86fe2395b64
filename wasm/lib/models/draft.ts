import type { Reply, ReplyUsage } from "../types.js";
import { Failure } from "./failure.js";
import type { CutEvidence } from "./prompt-cut.js";

/** `unknown` is never taken for success. */
export type Ending = "complete" | "truncated" | "refused" | "unknown";

/** The core takes no longer reply, and a model that loops must not fill the memory. */
const MAX_TEXT = 8 * 2 ** 20;

/** Anthropic's stop reason for a reply that missed its schema, and must not be used. */
export const SCHEMA_MISSED = "schema_enforcement_failed";

const REFUSED =
  /^(content.filter(ed)?|refusal|(image_)?(safety|recitation|prohibited_content)|language|blocklist|spii|model_armor|guardrail_intervened)$/i;

/** The reply of one attempt, as it arrives. */
export class Draft {
  text = "";
  ending?: Ending;
  /** The provider's word for the ending. */
  reason = "";
  /** Nothing more is worth waiting for. */
  closed = false;
  readonly usage: ReplyUsage = {};
  /** The reply has Ollama's fingerprint. */
  fromOllama = false;
  cutEvidence: CutEvidence = {};
  /** The length of `text` when the completion tokens were last counted. */
  private countedLength: number | undefined;

  constructor(
    private readonly onText?: (delta: string) => void,
    /** To call when the server has taken the request, which may be long before any text. */
    readonly onAccepted?: () => void,
  ) {}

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
    if (known.length === 0) return;
    this.usage[key] = known.reduce((sum, part) => sum + part);
    if (key === "completionTokens") this.countedLength = this.text.length;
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
    else this.ending = is(REFUSED) ? "refused" : "unknown";
  }

  /** Some servers never send a finish reason. Their stream is whole if the usage and the end marker follow the text. */
  endWithoutReason(cap = Infinity): void {
    const { completionTokens } = this.usage;
    if (this.ending || !completionTokens || this.countedLength !== this.text.length) return;
    this.ending = completionTokens >= cap ? "truncated" : this.text ? "complete" : "unknown";
  }

  /** For a server that reports a reply that met its cap as an error, without usage. Those tokens may be billed. */
  endAtCap(cap: number | undefined): void {
    this.ending = "truncated";
    this.count("completionTokens", this.usage.completionTokens || cap);
  }

  reply(): Reply {
    return {
      text: this.text,
      truncated: this.ending === "truncated" || this.ending === "unknown",
      ...(this.ending === "refused" && { refused: true }),
      ...(Object.keys(this.usage).length > 0 && { usage: { ...this.usage } }),
    };
  }
}
