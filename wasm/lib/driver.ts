import { costOf, Purse, type Spending } from "./budget.js";
import { invalidArgument, ThoughtGraphError } from "./error.js";
import { withinReach } from "./limits.js";
import type { Result } from "./problems.js";
import { retry } from "./retrying.js";
import type { CoreRun } from "./run.js";
import type { SolveEvent, SolveOptions } from "./solve.js";
import { Throttle } from "./throttle.js";
import type { ModelRequest, Note, Reply } from "./types.js";

/** A model that answers at once must not keep timers, or a page, from running. */
const LONGEST_TURN_MS = 25;

interface Job {
  id: string;
  prompt: string;
  promptTokens: number;
  check: string | null;
}

type Announced = [prompt: string, promptTokens: number, check: string | null, ...ids: string[]];

/** A count that makes no sense is as good as none, and no reason to lose the reply. */
function amount(reported: unknown): number | undefined {
  return typeof reported === "number" && Number.isFinite(reported) && reported >= 0 ? reported : undefined;
}

/**
 * Carries a run's requests to a model and the replies back. The run may be changed from elsewhere meanwhile.
 * @internal
 */
export class Driver {
  readonly #run: CoreRun;
  readonly #options: SolveOptions;
  readonly #purse: Purse;
  readonly #throttle: Throttle;
  #queue: Job[] = [];
  #next = 0;
  readonly #underWay = new Set<Job>();
  #arrived: [Job, string | Reply][] = [];
  #replies = 0;
  /** Whether the queue must be made afresh, and whether a request under way may have lost its place. */
  #stale = true;
  #everChanged = false;
  #failure: { error: unknown } | undefined;
  #ended = false;
  #wake: (() => void) | undefined;

  constructor(run: CoreRun, options: SolveOptions) {
    if (run.onChange) throw invalidArgument("The run is already being solved");
    this.#run = run;
    this.#options = options;
    this.#purse = new Purse(options.budget, options.prices);
    this.#throttle = new Throttle(options.concurrency ?? 8);
  }

  async drive(): Promise<Result> {
    const { signal } = this.#options;
    const wake = () => this.#wake?.();
    signal?.addEventListener("abort", wake);
    this.#run.onChange = () => {
      this.#stale = this.#everChanged = true;
      wake();
    };
    try {
      await this.#loop();
    } finally {
      this.#ended = true;
      this.#run.onChange = undefined;
      signal?.removeEventListener("abort", wake);
    }
    return this.#outcome();
  }

  get #stopped(): boolean {
    return this.#failure !== undefined || this.#options.signal?.aborted === true || this.#run.disposed;
  }

  async #loop(): Promise<void> {
    for (let turnStart = performance.now(); ; ) {
      this.#exchange();
      const pauseMs = this.#launch();
      if (performance.now() - turnStart > LONGEST_TURN_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        turnStart = performance.now();
        continue;
      }
      if (this.#arrived.length > 0 || this.#stale) continue;
      // After a failure, the replies under way are waited for, since they are paid for.
      if (this.#options.signal?.aborted || (this.#underWay.size === 0 && pauseMs === 0)) return;
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        if (pauseMs > 0) timer = setTimeout(resolve, pauseMs);
      });
      if (timer !== undefined) clearTimeout(timer);
    }
  }

  /** Hands in the replies that have arrived, and queues the requests that follow from them. */
  #exchange(): void {
    const arrived = this.#arrived;
    const afresh = this.#stale;
    if (arrived.length === 0 && !afresh) return;
    this.#arrived = [];
    this.#stale = false;
    const args: unknown[] = [this.#run.handle, afresh];
    for (const [job, reply] of arrived) args.push(job.id, reply, this.#everChanged ? job.prompt : null);
    const [announced, refusal] = this.#run.core.call<[Announced[], [string, string] | null]>("exchange", args);
    if (refusal) this.#failure ??= { error: new ThoughtGraphError(...refusal) };

    if (afresh || this.#next === this.#queue.length) [this.#queue, this.#next] = [[], 0];
    const asked = afresh ? new Map([...this.#underWay].map((job) => [job.id, job.prompt])) : undefined;
    for (const [prompt, promptTokens, check, ...ids] of announced) {
      for (const id of ids) if (asked?.get(id) !== prompt) this.#queue.push({ id, prompt, promptTokens, check });
    }
    if (!this.#options.onEvent) return;
    const pending = this.#queue.length - this.#next + this.#underWay.size;
    for (const [{ id, check }, reply] of arrived) {
      if (check !== null) continue;
      this.#emit({
        type: "reply",
        id,
        reply: typeof reply === "string" ? { text: reply } : reply,
        replies: ++this.#replies,
        pending,
      });
    }
  }

  /** Starts what may start, and tells how long a rate limit holds the rest back. */
  #launch(): number {
    while (this.#next < this.#queue.length && !this.#stopped && !this.#stale) {
      const free = this.#throttle.limit - this.#underWay.size;
      const { pauseMs } = this.#throttle;
      if (pauseMs > 0 || free <= 0) return pauseMs;
      const job = this.#queue[this.#next];
      const reserved =
        job.check === null
          ? this.#purse.reserve(job.promptTokens, Math.min(free, this.#queue.length - this.#next))
          : undefined;
      if (job.check === null && !reserved) break;
      this.#next++;
      this.#underWay.add(job);
      void this.#perform(job, reserved);
    }
    return 0;
  }

  async #perform(job: Job, reserved: Spending | undefined): Promise<void> {
    const { model } = this.#options;
    let spent: Spending | undefined;
    try {
      let reply: string | Reply;
      if (reserved) {
        const request = this.#requestFor(job, reserved);
        if (this.#options.onEvent) this.#emit({ type: "request", id: job.id, prompt: job.prompt });
        try {
          reply = await model(request);
        } catch (error) {
          reply = await retry(model, request, error, () => this.#stopped);
        }
        [reply, spent] = this.#priced(job, withinReach(reply));
        this.#throttle.succeeded();
      } else {
        reply = await this.#run.verdictOf(job.check ?? "", job.prompt);
      }
      this.#arrived.push([job, reply]);
    } catch (error) {
      if (!this.#options.signal?.aborted) this.#failure ??= { error };
    }
    if (reserved) this.#purse.settle(reserved, job.promptTokens, spent);
    this.#underWay.delete(job);
    this.#wake?.();
    if (this.#ended) this.#handInLate();
  }

  /** A reply that comes after an abort still goes into the caller's run. */
  #handInLate(): void {
    if (this.#run.disposed) return;
    for (const [job, reply] of this.#arrived.splice(0)) {
      this.#run.core.call("exchange", [this.#run.handle, false, job.id, reply, job.prompt]);
      this.#run.onChange?.();
    }
  }

  #requestFor({ id, prompt }: Job, reserved: Spending): ModelRequest {
    const request: ModelRequest = { id, prompt, signal: this.#options.signal };
    if (reserved.completionTokens > 0) request.maxTokens = reserved.completionTokens;
    if (this.#options.onEvent) request.onText = (text) => this.#emit({ type: "text", id, text });
    request.onRetry = (retry) => {
      if (retry.rateLimited) this.#throttle.rateLimited(this.#underWay.size, retry.waitMs);
      this.#emit({ type: "retry", id, ...retry, concurrency: this.#throttle.limit });
    };
    return request;
  }

  /** The reply as plain data, with its cost if there are prices, and what it takes from the budget. */
  #priced(job: Job, given: string | Reply): [string | Reply, Spending] {
    const reply: Reply = typeof given === "string" ? { text: given } : Object(given);
    const { text } = reply;
    if (typeof text !== "string") {
      throw new ThoughtGraphError("model_failed", "The model must return a string, or an object whose `text` is one");
    }
    const { prices } = this.#options;
    const usage = {
      promptTokens: amount(reply.usage?.promptTokens),
      completionTokens: amount(reply.usage?.completionTokens),
      cost: amount(reply.usage?.cost),
    };
    const promptTokens = usage.promptTokens ?? job.promptTokens;
    const counts = this.#purse.limitsTokens || prices;
    const completionTokens = usage.completionTokens ?? (counts ? this.#run.core.call<number>("tokens", { text }) : 0);
    usage.cost ??= prices && costOf(promptTokens, completionTokens, prices);
    const spent = { promptTokens, completionTokens, cost: usage.cost ?? 0 };
    if (typeof given === "string" && !prices) return [given, spent];
    return [{ text, truncated: Boolean(reply.truncated), refused: Boolean(reply.refused), usage }, spent];
  }

  #emit(event: SolveEvent): void {
    const fail = (cause: unknown) => {
      this.#failure ??= { error: new ThoughtGraphError("callback_failed", `onEvent threw: ${cause}`, { cause }) };
    };
    try {
      const returned: unknown = this.#ended ? undefined : this.#options.onEvent?.(event);
      if (returned instanceof Promise) returned.catch(fail);
    } catch (cause) {
      fail(cause);
    }
  }

  #outcome(): Result {
    const result = this.#run.result();
    if (this.#failure) {
      // Requests that fail together may share one error, and so may runs.
      const { code, message, cause } = this.#failure.error as ThoughtGraphError;
      throw Object.assign(new ThoughtGraphError(code, message, { cause }), this.#failure.error, {
        saved: this.#run.save(),
      });
    }
    if (result.status === "done") return result;
    if (result.status === "waiting") result.notes.push(this.#whyWaiting());
    return { ...result, saved: this.#run.save() };
  }

  #whyWaiting(): Note {
    if (this.#options.signal?.aborted)
      return { code: "aborted", message: "The run was stopped. It can go on from `saved`." };
    return {
      code: "budget",
      message: `The budget of ${this.#purse.short} does not cover the most that the next request may use. The run can go on from \`saved\`.`,
    };
  }
}
