import type { ClassificationEvidence, ClassificationProblem, Labelled } from "./classification.js";
import { type Core, RowReader, rowIn, type TakePiece } from "./core.js";
import type { Driver } from "./driver.js";
import { invalidArgument, ThoughtGraphError } from "./error.js";
import type { ExtractedRow, ExtractionEvidence, ExtractionProblem } from "./extraction.js";
import type { BoundRun } from "./generated/glue.js";
import type { Graph } from "./graph.js";
import { checkJournal, type Journal, type JournaledRun, JournalLink } from "./journal.js";
import { withinReach } from "./limits.js";
import { type Defined, defineTask, plainProblem } from "./own-tasks.js";
import { checkPrices, costOf, type Prices } from "./prices.js";
import type {
  AnswerOf,
  AnyProblem,
  AnyTask,
  EvidenceOf,
  Problem,
  ProblemFor,
  Result,
  Tasks,
  Usage,
} from "./problems.js";
import type { RankingProblem } from "./ranking.js";
import type { TaskDefiner } from "./task-definition.js";
import { TaskHost } from "./task-host.js";
import type { ReferenceGraph, RunRequest, RunStep, Thought } from "./thoughts.js";
import type { Reply, Widened } from "./types.js";

/** A problem being solved. It hands out requests and takes their replies, in any order. */
export interface Run<Answer = unknown, Evidence = unknown> {
  /** All that can be asked now. Changes nothing. */
  pending(): RunRequest[];
  /** An unknown or repeated id throws, and changes nothing. */
  answer(id: string, reply: string | Reply): void;
  /** Says that a request got no reply. Its step asks again if it has no other that it can use. */
  fail(id: string, message: string): void;
  /** Takes another reply for a request that has one. Only the requests whose prompts change are asked again. */
  replace(id: string, reply: string | Reply): void;
  /** Runs a pending request of the kind `"check"`, and hands in its verdict. `solve` does this by itself. */
  check(id: string): Promise<void>;
  result(): Result<Answer, Evidence>;
  /**
   * While the run waits, what the replies so far give, for a task that can tell: a `labels` or `table` answer. What is
   * yet to be asked counts as unanswered or unread. It takes time in proportion to the whole answer.
   */
  answerSoFar(): { answer: Answer; evidence: Evidence } | undefined;
  /** Every thought, each after its parents. */
  thoughts(): Thought[];
  /** Every request, answered or not. */
  requests(): RunRequest[];
  /** Where the `step` of each thought and request stands in the graph. */
  steps(): RunStep[];
  problem(): AnyProblem;
  graph(): Graph;
  /** JSON text for `openRun`. */
  save(): string;
  /** JSON text in the format of the paper's code, for its plotting scripts. */
  exportReferenceGraph(): string;
  /** Frees the run's memory now, which otherwise waits for the garbage collector. */
  dispose(): void;
}

export interface Runs extends TaskDefiner {
  /** Starts an extraction by a schema of Zod or the like. The rows have its type. */
  createRun<Fields>(problem: ExtractionProblem<Fields>): Run<ExtractedRow<Fields>[], ExtractionEvidence>;
  /** Starts a classification. The answer has the labels' type. */
  createRun<Label extends string, Multiple extends boolean = false>(
    problem: ClassificationProblem<Label, Multiple>,
  ): Run<Labelled<Label, NoInfer<Multiple>>[], ClassificationEvidence>;
  /** Starts a run that you step yourself. */
  createRun<Name extends keyof Tasks>(
    problem: Problem<Name> & { task: Name },
  ): Run<Tasks[Name]["answer"], Tasks[Name]["evidence"]>;
  /** The same for a ranking of rows. The answer has their type. */
  createRun<Row extends string | object>(problem: RankingProblem<Row>): Run<Row[], Tasks["ranking"]["evidence"]>;
  /** The same for your own task, or for one that is known only at run time. */
  createRun<Task extends AnyTask>(
    problem: { task: Task } & ProblemFor<NoInfer<Task>>,
  ): Run<AnswerOf<Task>, EvidenceOf<Task>>;
  /** Opens what `run.save()` or `solve` gave, or the text of a journal. */
  openRun<Answer = unknown, Evidence = unknown>(saved: string): Run<Answer, Evidence>;
  /**
   * Opens the run that a journal has, and appends each later change. `start` is what an empty journal begins with, and
   * any other must be of the same problem.
   */
  openJournal<Answer = unknown, Evidence = unknown>(
    journal: Journal,
    start?: Run<Answer, Evidence> | (Omit<Widened<AnyProblem>, "task"> & { task: AnyTask }),
  ): Promise<JournaledRun<Answer, Evidence>>;
  /** Opens a graph that the paper's code saved, for viewing. */
  openReferenceGraph(text: string): ReferenceGraph;
  /** What a ranking of rows would use. */
  estimate(problem: RankingProblem, options?: { prices?: Prices }): Usage;
  /** What a problem, or the rest of a run, would use with a model that makes no mistakes and does not reason aloud. */
  estimate<Task extends AnyTask>(
    problem: Run | ({ task: Task } & ProblemFor<NoInfer<Task>>),
    options?: { prices?: Prices },
  ): Usage;
}

type Method = Exclude<keyof BoundRun, "delete">;

const abandoned = new FinalizationRegistry<BoundRun>((bound) => bound.delete());

/** @internal */
export class CoreRun implements Run {
  /** Made by the first `solve`. */
  driver: Driver | undefined;
  /** Also while its journal opens or closes. */
  link: JournalLink | undefined;
  disposed = false;
  readonly #bound: BoundRun;
  readonly #host: TaskHost;
  #busy = false;

  private constructor(
    readonly core: Core,
    host: TaskHost,
  ) {
    this.#bound = new core.exports.Run();
    this.#host = host;
    abandoned.register(this, this.#bound, this);
  }

  /** It can be used once it has been created, or a journal has been read into it. */
  static empty(core: Core, defined?: Defined): CoreRun {
    return new CoreRun(core, new TaskHost(defined));
  }

  static create(core: Core, given: unknown): CoreRun {
    const { problem, defined } = plainProblem(given);
    return CoreRun.empty(core, defined).#begin("create", problem);
  }

  static open(core: Core, saved: string): CoreRun {
    return CoreRun.empty(core).#begin("open", saved);
  }

  #begin(method: "create" | "open", argument: unknown): this {
    try {
      this.call(method, [argument]);
    } catch (error) {
      this.dispose();
      throw error;
    }
    return this;
  }

  get journal(): JournalLink | undefined {
    return this.link?.isOpen ? this.link : undefined;
  }

  pending(): RunRequest[] {
    return this.#view("pending");
  }
  answer(id: string, reply: string | Reply): void {
    this.#change("answer", id, reply);
  }
  fail(id: string, message: string): void {
    this.#change("fail", id, message);
  }
  replace(id: string, reply: string | Reply): void {
    this.#change("replace", id, reply);
  }
  result(): Result {
    return this.#view<Result>("result")[0];
  }
  answerSoFar(): { answer: unknown; evidence: unknown } | undefined {
    return this.#view<{ answer: unknown; evidence: unknown } | null>("answerSoFar")[0] ?? undefined;
  }
  thoughts(): Thought[] {
    return this.#view("thoughts");
  }
  requests(): RunRequest[] {
    return this.#view("requests");
  }
  steps(): RunStep[] {
    return this.#view("steps");
  }
  problem(): AnyProblem {
    return this.#view<AnyProblem>("problem")[0];
  }
  graph(): Graph {
    return this.#view<Graph>("graph")[0];
  }
  save(): string {
    let start = "";
    const end = this.call<string>("save", [], this.#host, (piece) => {
      start += piece;
    });
    return start + end;
  }
  exportReferenceGraph(): string {
    return this.call("exportReferenceGraph");
  }
  estimate(): Usage {
    return this.call("estimate", [], this.#host.fresh());
  }

  dispose(): void {
    if (this.disposed) return;
    this.#requireIdle();
    this.disposed = true;
    abandoned.unregister(this);
    // A journal first takes the last changes.
    if (this.link) void this.link.closed.then(() => this.#bound.delete());
    else this.#bound.delete();
    this.driver?.runChanged();
    this.journal?.close().catch(() => {});
  }

  async check(id: string): Promise<void> {
    const request = this.pending().find((each) => each.id === id);
    if (!request?.check) throw new ThoughtGraphError("unknown_request", `No check "${id}" is pending`);
    this.answer(id, await this.verdictOf(request.check, request.prompt));
  }

  verdictOf(check: string, states: string): Promise<string> {
    return this.#host.finishCheck(check, states);
  }

  call<T>(method: Method, args: unknown[] = [], host = this.#host, takePiece?: TakePiece): T {
    if (!(this.link && method === "journalLines")) this.#requireIdle();
    this.#busy = true;
    try {
      return this.core.invoke(this.#bound, method, args, host, takePiece);
    } finally {
      this.#busy = false;
    }
  }

  #requireIdle(): void {
    if (this.disposed) throw new ThoughtGraphError("disposed", "The run has been disposed");
    if (this.#busy) throw invalidArgument("A task's code cannot use the run that is calling it");
  }

  #view<T>(method: Method): T[] {
    const { read } = new RowReader<T>();
    return read(this.call(method, [], this.#host, read));
  }

  #change(method: Method, id: string, reply: string | Reply): void {
    try {
      this.call(method, [id, withinReach(reply)]);
    } finally {
      this.driver?.runChanged();
      // If this fails, the next flush tries again and reports it.
      this.journal?.flush().catch(() => {});
    }
  }
}

function estimateProblem(core: Core, given: unknown): Usage {
  const { problem, defined } = plainProblem(given);
  return core.invoke(core.exports, "estimate", [problem], new TaskHost(defined));
}

async function openJournal(core: Core, journal: Journal, start: unknown): Promise<JournaledRun> {
  checkJournal(journal, "journal");
  const given = start instanceof CoreRun ? start : undefined;
  const { problem, defined } = plainProblem(given ? undefined : start);
  const run = given ?? CoreRun.empty(core, defined);
  try {
    const { flush, close } = await JournalLink.open(run, journal, problem, () => {
      if (start == null) throw new ThoughtGraphError("damaged_run", "The journal is empty, and no problem was given");
      if (!given) run.call("create", [problem]);
    });
    await flush().catch(async (error) => {
      await close().catch(() => {});
      throw error;
    });
    return { run, flush, close };
  } catch (error) {
    if (!given) run.dispose();
    throw error;
  }
}

/** @internal */
export function runs(core: Core): Runs {
  return {
    defineTask: (definition: never) => defineTask(core, definition) as never,
    createRun: (problem: unknown) => CoreRun.create(core, problem) as never,
    openRun: (saved) => CoreRun.open(core, saved) as never,
    openJournal: (journal, start) => openJournal(core, journal, start) as never,
    openReferenceGraph: (text) => rowIn<ReferenceGraph>(core.call("openReferenceGraph", text)),
    estimate(problem: unknown, { prices }: { prices?: Prices } = {}) {
      checkPrices(prices);
      const usage = problem instanceof CoreRun ? problem.estimate() : estimateProblem(core, problem);
      return { ...usage, cost: costOf(usage, prices) };
    },
  };
}
