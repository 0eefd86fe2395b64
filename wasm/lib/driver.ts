import { costOf, Purse, type Spending } from "./budget.js";
import { invalidArgument, ThoughtGraphError } from "./error.js";
import { withinReach } from "./limits.js";
import { LoopWatch } from "./loop-watch.js";
import type { Result } from "./problems.js";
import { retry } from "./retrying.js";
import type { CoreRun } from "./run.js";
import type { SolveEvent, SolveOptions } from "./solve.js";
import { Throttle } from "./throttle.js";
import type { ModelRequest, Note, Reply } from "./types.js";

/** A model that answers at once must not keep timers, or a page, from running. */
const LONGEST_TURN_MS = 25;

/** What the samples of one prompt share. */
interface Asked extends Pick<ModelRequest, "prompt" | "schema" | "role"> {
  promptTokens: number;
  check?: string;
}

interface Job {
  id: string;
  asked: Asked;
  /** Set while a model works on it. */
  watch?: LoopWatch;
}

type Announced = Asked & { ids: string[] };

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
    const abort = () => {
      for (const { watch } of this.#underWay) watch?.abort(signal?.reason);
      wake();
    };
    signal?.addEventListener("abort", abort);
    this.#run.onChange = () => {
      this.#stale = this.#everChanged = true;
      wake();
    };
    try {
      await this.#loop();
    } finally {
      this.#ended = true;
      this.#run.onChange = undefined;
      signal?.removeEventListener("abort", abort);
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
    const args: unknown[] = [afresh];
    for (const [job, reply] of arrived) args.push(job.id, reply, this.#everChanged ? job.asked.prompt : null);
    const [announced, refusal] = this.#run.call<[Announced[], [string, string] | null]>("exchange", args);
    if (refusal) this.#failure ??= { error: new ThoughtGraphError(...refusal) };

    if (afresh || this.#next === this.#queue.length) [this.#queue, this.#next] = [[], 0];
    const sent = afresh ? new Map([...this.#underWay].map(({ id, asked }) => [id, asked.prompt])) : undefined;
    for (const asked of announced) {
      for (const id of asked.ids) if (sent?.get(id) !== asked.prompt) this.#queue.push({ id, asked });
    }
    if (!this.#options.onEvent) return;
    const pending = this.#queue.length - this.#next + this.#underWay.size;
    for (const [{ id, asked }, reply] of arrived) {
      if (asked.check) continue;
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
      const { check, promptTokens } = job.asked;
      const reserved = check
        ? undefined
        : this.#purse.reserve(promptTokens, Math.min(free, this.#queue.length - this.#next));
      if (!check && !reserved) break;
      this.#next++;
      this.#underWay.add(job);
      void this.#perform(job, reserved);
    }
    return 0;
  }

  async #perform(job: Job, reserved: Spending | undefined): Promise<void> {
    const { prompt, promptTokens, check = "" } = job.asked;
    let spent: Spending | undefined;
    try {
      let reply: string | Reply;
      if (reserved) {
        job.watch = new LoopWatch(this.#run.core, prompt);
        [reply, spent] = this.#priced(job, withinReach(await this.#ask(job, job.watch, reserved)));
        this.#throttle.succeeded();
      } else {
        reply = await this.#run.verdictOf(check, prompt);
      }
      this.#arrived.push([job, reply]);
    } catch (error) {
      if (!this.#options.signal?.aborted) this.#failure ??= { error };
    }
    job.watch = undefined;
    if (reserved) this.#purse.settle(reserved, promptTokens, spent);
    this.#underWay.delete(job);
    this.#wake?.();
    if (this.#ended) this.#handInLate();
  }

  /** A reply that comes after an abort still goes into the caller's run. */
  #handInLate(): void {
    if (this.#run.disposed) return;
    for (const [job, reply] of this.#arrived.splice(0)) {
      this.#run.call("exchange", [false, job.id, reply, job.asked.prompt]);
      this.#run.onChange?.();
    }
  }

  #ask(job: Job, watch: LoopWatch, reserved: Spending): Promise<string | Reply> {
    const { model: worker, judge = worker } = this.#options;
    const model = job.asked.role === "judge" ? judge : worker;
    const request = this.#requestFor(job, watch, reserved);
    if (this.#options.onEvent) this.#emit({ type: "request", id: job.id, prompt: job.asked.prompt });
    return watch.race(async () => {
      try {
        return await model(request);
      } catch (error) {
        return retry(model, request, error, () => this.#stopped || watch.stopped);
      }
    });
  }

  #requestFor({ id, asked: { prompt, schema, role } }: Job, watch: LoopWatch, reserved: Spending): ModelRequest {
    const request: ModelRequest = {
      id,
      prompt,
      get signal() {
        return watch.signal;
      },
      // A wrapper may put its own in its place.
      set signal(value) {
        Object.defineProperty(this, "signal", { value, writable: true });
      },
    };
    if (schema) request.schema = schema;
    if (role) request.role = role;
    if (reserved.completionTokens > 0) request.maxTokens = reserved.completionTokens;
    request.onText = (text) => {
      if (watch.stopped) return;
      if (this.#options.onEvent) this.#emit({ type: "text", id, text });
      watch.add(text);
    };
    request.onRetry = (retry) => {
      watch.reset();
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
    const promptTokens = usage.promptTokens ?? job.asked.promptTokens;
    const counts = this.#purse.limitsTokens || prices;
    const completionTokens = usage.completionTokens ?? (counts ? this.#run.core.call<number>("countTokens", text) : 0);
    usage.cost ??= prices && costOf({ promptTokens, completionTokens }, prices);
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
