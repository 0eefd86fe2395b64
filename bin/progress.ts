// A bar on a terminal, and a plain line now and then elsewhere.
import type { SolveEvent, Usage } from "thoughtgraph";
import { counted, money, say } from "./messages.js";

const BAR_WIDTH = 20;
const REDRAW_MS = 200;
const LINE_GAP_MS = 10_000;

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export class Progress {
  readonly #start = performance.now();
  readonly #timer: NodeJS.Timeout;
  #replies = 0;
  #pending = 0;
  #tokens: number;
  #cost: number;
  #lastReply = this.#start;
  #lastLine = -Infinity;
  #lastRetry = -Infinity;

  /** `before` is what the journal had, and `expected` the replies that are thought to be left. */
  constructor(
    private readonly before: Usage,
    private readonly expected: number,
  ) {
    this.#tokens = before.promptTokens + before.completionTokens;
    this.#cost = before.cost;
    this.#timer = setInterval(() => process.stderr.isTTY && this.#drawBar(), REDRAW_MS).unref();
  }

  readonly onEvent = (event: SolveEvent): void => {
    const now = performance.now();
    if (event.type === "retry" && now - this.#lastRetry >= LINE_GAP_MS) {
      this.#lastRetry = now;
      say(`${event.reason} Trying again in ${duration(event.waitMs)}.`);
    }
    if (event.type !== "reply") return;
    const { promptTokens = 0, completionTokens = 0, cost = 0 } = event.reply.usage ?? {};
    [this.#replies, this.#pending, this.#lastReply] = [event.replies, event.pending, now];
    this.#tokens += promptTokens + completionTokens;
    this.#cost += cost;
    if (process.stderr.isTTY || now - this.#lastLine < LINE_GAP_MS) return;
    this.#lastLine = now;
    say(this.#words());
  };

  end(): void {
    clearInterval(this.#timer);
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  /** Corrections can take a run past its estimate. */
  get #left(): number {
    return Math.max(this.expected - this.#replies, this.#pending);
  }

  #words(): string {
    const done = this.before.replies + this.#replies;
    const parts = [`${done.toLocaleString("en")} of about ${counted(done + this.#left, "reply", "replies")}`];
    if (this.#tokens > 0) parts.push(counted(this.#tokens, "token"));
    if (this.#cost > 0) parts.push(money(this.#cost));
    if (this.#replies > 0 && this.#left > 0)
      parts.push(`about ${duration(((this.#lastReply - this.#start) / this.#replies) * this.#left)} left`);
    return parts.join(", ");
  }

  #drawBar(): void {
    const done = this.before.replies + this.#replies;
    const filled = Math.floor((BAR_WIDTH * done) / Math.max(1, done + this.#left));
    const time = duration(performance.now() - this.#start);
    const line = `[${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}] ${this.#words()} (${time})`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 100) - 1)}\x1b[K`);
  }
}
