import type { Prices } from "./budget.js";
import { checkPrices, costOf } from "./budget.js";
import type { Core } from "./core.js";
import { ThoughtGraphError } from "./error.js";
import type { Graph } from "./graph.js";
import { withinReach } from "./limits.js";
import { defineTask, finishCheck, plainProblem, takePlanned } from "./own-tasks.js";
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
import type { TaskDefiner } from "./task-definition.js";
import type { ReferenceGraph, RunRequest, Thought } from "./thoughts.js";
import type { Reply } from "./types.js";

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
  /** Every thought, each after its parents. */
  thoughts(): Thought[];
  /** Every request, answered or not. */
  requests(): RunRequest[];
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
  /** Starts a run that you step yourself. */
  createRun<Name extends keyof Tasks>(
    problem: Problem<Name> & { task: Name },
  ): Run<Tasks[Name]["answer"], Tasks[Name]["evidence"]>;
  /** The same for your own task, or for one that is known only at run time. */
  createRun<Task extends AnyTask>(
    problem: { task: Task } & ProblemFor<NoInfer<Task>>,
  ): Run<AnswerOf<Task>, EvidenceOf<Task>>;
  /** Opens what `run.save()` or `solve` gave. */
  openRun<Answer = unknown, Evidence = unknown>(saved: string): Run<Answer, Evidence>;
  /** Opens a graph that the paper's code saved, for viewing. */
  openReferenceGraph(text: string): ReferenceGraph;
  /** What a problem, or the rest of a run, would use with a model that makes no mistakes and does not reason aloud. */
  estimate<Task extends AnyTask>(
    problem: Run | ({ task: Task } & ProblemFor<NoInfer<Task>>),
    options?: { prices?: Prices },
  ): Usage;
}

const abandoned = new FinalizationRegistry<{ core: Core; run: number }>(({ core, run }) =>
  core.call("dispose", { run }),
);

/** @internal */
export class CoreRun implements Run {
  /** Set while `solve` drives the run, to hear of changes from elsewhere. */
  onChange: (() => void) | undefined;
  disposed = false;
  readonly #definition = takePlanned();

  constructor(
    readonly core: Core,
    readonly handle: number,
  ) {
    abandoned.register(this, { core, run: handle }, this);
  }

  static create(core: Core, problem: unknown): CoreRun {
    return new CoreRun(core, core.call("createRun", { problem: plainProblem(problem) }));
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
  thoughts(): Thought[] {
    return this.#view("thoughts");
  }
  requests(): RunRequest[] {
    return this.#view("requests");
  }
  problem(): AnyProblem {
    return this.#view<AnyProblem>("problem")[0];
  }
  graph(): Graph {
    return this.#view<Graph>("graph")[0];
  }
  save(): string {
    return this.core.call("saveRun", { run: this.handle });
  }
  exportReferenceGraph(): string {
    return this.core.call("saveRun", { run: this.handle, reference: true });
  }

  dispose(): void {
    if (this.disposed) return;
    this.core.call("dispose", { run: this.handle });
    this.disposed = true;
    abandoned.unregister(this);
    this.onChange?.();
  }

  async check(id: string): Promise<void> {
    const request = this.pending().find((each) => each.id === id);
    if (!request?.check) throw new ThoughtGraphError("unknown_request", `No check "${id}" is pending`);
    this.answer(id, await this.verdictOf(request.check, request.prompt));
  }

  verdictOf(check: string, states: string): Promise<string> {
    return finishCheck(this.#definition, check, states);
  }

  #view<T>(view: string): T[] {
    return this.core.callForRows("viewRun", { run: this.handle, view });
  }

  #change(change: string, id: string, reply: string | Reply): void {
    try {
      this.core.call("changeRun", { run: this.handle, change, id, reply: withinReach(reply) });
    } finally {
      this.onChange?.();
    }
  }
}

/** @internal */
export function runs(core: Core): Runs {
  return {
    defineTask: (definition: never) => defineTask(core, definition) as never,
    createRun: (problem: unknown) => CoreRun.create(core, problem) as never,
    openRun: (saved) => new CoreRun(core, core.call("openRun", { saved })) as never,
    openReferenceGraph: (text) => core.callForRows<ReferenceGraph>("openReferenceGraph", { text })[0],
    estimate(problem, { prices } = {}) {
      checkPrices(prices);
      const usage = core.call<Usage>(
        "estimate",
        problem instanceof CoreRun ? { run: problem.handle } : { problem: plainProblem(problem) },
      );
      return { ...usage, cost: costOf(usage.promptTokens, usage.completionTokens, prices) };
    },
  };
}
