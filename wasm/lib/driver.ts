import { invalidArgument, ThoughtGraphError } from "./error.js";
import { type Arrival, type Asked, Job } from "./job.js";
import type { JournalLink } from "./journal.js";
import type { Result } from "./problems.js";
import type { CoreRun } from "./run.js";
import { SolveCall, type Storing } from "./solve-call.js";
import type { SolveOptions } from "./solve-options.js";

/** A model that answers at once must not keep timers, or a page, from running. */
const LONGEST_TURN_MS = 25;

type Announced = Asked & { ids: string[] };
type Arrived = [Job, Arrival, SolveCall];

function promptCutError({ id }: Job): ThoughtGraphError {
  return new ThoughtGraphError(
    "prompt_too_long",
    `The server cut the prompt of "${id}" to fit its context, so the reply is no answer. Raise the server's context ` +
      "size (for Ollama, OLLAMA_CONTEXT_LENGTH) and go on, or start again with a smaller options.contextTokens.",
  );
}

/**
 * Carries a run's requests to models and the replies back, by way of its journal. The run may be changed from
 * elsewhere meanwhile. One call of `solve` starts requests, while earlier ones that are stopping may wait for theirs.
 * @internal
 */
export class Driver {
  readonly #run: CoreRun;
  /** Each with what lets it end. */
  readonly #calls = new Map<SolveCall, () => void>();
  #latest: SolveCall | undefined;
  #queue: Job[] = [];
  #next = 0;
  /** A job is under way until its reply is in the run, so no more than `concurrency` are ever unstored. */
  readonly #underWay = new Set<Job>();
  #arrived: Arrived[] = [];
  /** Whether the queue must be made afresh, and whether a request under way may have lost its place. */
  #stale = true;
  #everChanged = false;
  #isLooping = false;
  #resume: (() => void) | undefined;

  private constructor(run: CoreRun) {
    this.#run = run;
  }

  static of(run: CoreRun): Driver {
    run.driver ??= new Driver(run);
    return run.driver;
  }

  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  /** Whether a call may yet start requests. */
  get isSolving(): boolean {
    return this.#latest !== undefined && !this.#latest.isStopping;
  }

  async solve(options: SolveOptions): Promise<Result> {
    let call: SolveCall;
    try {
      if (this.isSolving) throw invalidArgument("The run is already being solved");
      call = new SolveCall(this.#run, options, this.#wake);
    } catch (error) {
      await this.#finishJournal()?.catch(() => {});
      throw error;
    }
    for (const job of call.hasJournal ? this.#underWay : []) {
      const { check, promptTokens } = job.asked;
      if (!check) call.budget?.hold(job, job.reserved ?? { promptTokens, completionTokens: 0, cost: 0 });
    }
    this.#latest = call;
    this.#stale = true;
    await new Promise<void>((resolve) => {
      this.#calls.set(call, resolve);
      this.#wake();
    });
    return call.end(() => this.#finishJournal());
  }

  /** A journal that `solve` opened is closed with the last of the calls that use it. */
  #finishJournal(): Promise<void> | undefined {
    const { journal } = this.#run;
    return journal?.closesWithSolve && !this.isBusy ? journal.close() : journal?.flush();
  }

  runChanged(): void {
    this.#stale = this.#everChanged = true;
    if (this.isBusy) this.#wake();
  }

  readonly #wake = (): void => {
    // A stop reaches the models at once, also while the journal is being written.
    for (const call of this.#calls.keys()) if (call.isStopping) this.#abandonJobsOf(call);
    if (this.#isLooping) this.#resume?.();
    else void this.#loop();
  };

  async #loop(): Promise<void> {
    this.#isLooping = true;
    for (let turnStart = performance.now(); this.isBusy || this.#arrived.length > 0; ) {
      const arrived = this.#arrived;
      this.#arrived = [];
      const { journal } = this.#run;
      const isStoring = journal && (arrived.length > 0 || this.#stale);
      this.#exchange(arrived, isStoring ? await this.#store(journal, arrived) : "none");
      const pauseMs = this.#launch();
      if (performance.now() - turnStart > LONGEST_TURN_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        turnStart = performance.now();
        continue;
      }
      if (this.#arrived.length > 0) continue;
      this.#endCalls(pauseMs);
      if (this.#stale || !this.isBusy) continue;
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
        if (pauseMs > 0) timer = setTimeout(resolve, pauseMs);
      });
      if (timer !== undefined) clearTimeout(timer);
    }
    [this.#queue, this.#next, this.#isLooping] = [[], 0, false];
  }

  #argumentsFor(arrived: Arrived[]): unknown[] {
    const args: unknown[] = [];
    for (const [job, { reply, cut }] of arrived) {
      args.push(job.id, reply, this.#everChanged ? job.asked.prompt : null, cut !== undefined);
    }
    return args;
  }

  /** Replies that could not be stored still go into the run, so that `saved` has them. */
  async #store(journal: JournalLink, arrived: Arrived[]): Promise<Storing> {
    try {
      await journal.store(() => this.#argumentsFor(arrived));
      return "stored";
    } catch (error) {
      this.#failAll(error, (error as ThoughtGraphError).code !== "journal_failed");
      return "failed";
    }
  }

  /** Hands in the replies that have arrived, and queues the requests that follow from them. */
  #exchange(arrived: Arrived[], storing: Storing): void {
    for (const [job, arrival, call] of arrived) this.#settle(job, call, arrival);
    const afresh = this.#stale && this.isBusy;
    if (arrived.length === 0 && !afresh) return;
    if (afresh) this.#stale = false;
    try {
      const args = storing === "none" ? [afresh, ...this.#argumentsFor(arrived)] : [afresh];
      const [announced, refusal] = this.#run.call<[Announced[], [string, string] | null]>("exchange", args);
      if (refusal) this.#failAll(new ThoughtGraphError(...refusal), false);
      this.#enqueue(announced, afresh);
    } catch (error) {
      this.#failAll(error, arrived.length > 0);
    }
    const pending = this.#queue.length - this.#next + this.#underWay.size;
    for (const [job, arrival, call] of arrived) call.onReply(job, arrival, storing, pending);
  }

  #enqueue(announced: Announced[], afresh: boolean): void {
    if (afresh) this.#next = this.#queue.length;
    // Started jobs leave in batches, or a long run would hold on to every prompt.
    if (this.#next >= this.#queue.length / 4) [this.#queue, this.#next] = [this.#queue.slice(this.#next), 0];
    // A replaced reply can bring back a request that is still under way.
    const sent = new Map<string, string[]>();
    for (const { id, asked } of afresh || this.#everChanged ? this.#underWay : []) {
      sent.set(id, [...(sent.get(id) ?? []), asked.prompt]);
    }
    for (const asked of announced) {
      for (const id of asked.ids) if (!sent.get(id)?.includes(asked.prompt)) this.#queue.push(new Job(id, asked));
    }
  }

  /** Starts what may start, and tells how long a rate limit holds the rest back. */
  #launch(): number {
    const call = this.#latest;
    while (call && this.#next < this.#queue.length && !call.isStopping && !this.#stale) {
      const free = call.throttle.limit - this.#underWay.size;
      const { pauseMs } = call.throttle;
      if (pauseMs > 0 || free <= 0) return pauseMs;
      const job = this.#queue[this.#next];
      if (call.budget && !job.asked.check) {
        job.reserved = call.budget.reserve(
          job,
          job.asked.promptTokens,
          Math.min(free, this.#queue.length - this.#next),
        );
        if (!job.reserved) break;
      }
      this.#next++;
      this.#underWay.add(job);
      call.jobs.add(job);
      void this.#perform(job, call);
    }
    return 0;
  }

  async #perform(job: Job, call: SolveCall): Promise<void> {
    const { prompt, check } = job.asked;
    try {
      if (!check) call.emit({ type: "request", id: job.id, prompt });
      if (job.isAbandoned) return;
      const arrival: Arrival = check
        ? { reply: await this.#run.verdictOf(check, prompt) }
        : await job.ask(this.#run.core, call.modelFor(job), call);
      if (!check) call.throttle.succeeded();
      job.hasArrived = true;
      this.#arrived.push([job, arrival, call]);
      if (arrival.cut === "prompt") call.fail(promptCutError(job));
    } catch (error) {
      if (job.isAbandoned) return;
      this.#settle(job, call);
      call.fail(error);
    }
    this.#wake();
  }

  /** The job is no longer under way. Without an answer, its request must be queued again. */
  #settle(job: Job, owner: SolveCall, arrival?: Arrival): void {
    this.#underWay.delete(job);
    owner.jobs.delete(job);
    if (!arrival || arrival.cut || job.isAbandoned) this.#stale = true;
    for (const call of this.#calls.keys()) {
      call.budget?.release(job);
      if (arrival && (call === owner || call.hasJournal)) call.charge(job, arrival);
    }
  }

  /** Gives up all its jobs if it is aborted, and otherwise those that no server has. */
  #abandonJobsOf(call: SolveCall): void {
    for (const job of call.jobs) {
      if (job.hasArrived || !(call.isAborted || job.isIdle)) continue;
      this.#everChanged = true;
      this.#settle(job, call);
      job.abandon(call.options.signal?.reason);
    }
  }

  #failAll(error: unknown, mayHaveLostReplies: boolean): void {
    for (const call of this.#calls.keys()) {
      call.mayHaveLostReplies ||= mayHaveLostReplies;
      call.fail(error);
    }
  }

  /** After a pause or a failure, the replies under way are waited for, since they are paid for. */
  #endCalls(pauseMs: number): void {
    for (const [call, end] of this.#calls) {
      const hasWork = call.isStopping ? call.jobs.size > 0 : this.#underWay.size > 0 || pauseMs > 0 || this.#stale;
      if (hasWork) continue;
      this.#calls.delete(call);
      if (call === this.#latest) this.#latest = undefined;
      end();
    }
  }
}
