import type { ClassificationEvidence, ClassificationProblem, Labelled } from "./classification.js";
import { contextTokensForAll, leavesContextOpen } from "./context.js";
import { Driver } from "./driver.js";
import type { ExtractedRow, ExtractionEvidence, ExtractionProblem } from "./extraction.js";
import { JournalLink } from "./journal.js";
import { loadCore } from "./load.js";
import { plainProblem } from "./own-tasks.js";
import type { AnswerOf, AnyTask, EvidenceOf, Problem, ProblemFor, Result, Tasks } from "./problems.js";
import type { RankingProblem } from "./ranking.js";
import { CoreRun, type Run } from "./run.js";
import { checkOptions, type SolveOptions } from "./solve-options.js";

/** Nothing if the servers do not tell, or if the caller stops first. */
async function learnContext({ model, judge = model, signal, pause }: SolveOptions): Promise<number | undefined> {
  if (signal?.aborted || pause?.aborted) return undefined;
  const asking = new AbortController();
  const stop = () => asking.abort();
  for (const each of [signal, pause]) each?.addEventListener("abort", stop);
  const tokens = await contextTokensForAll([model, judge], asking.signal);
  for (const each of [signal, pause]) each?.removeEventListener("abort", stop);
  return tokens;
}

async function solveProblem(given: unknown, options: SolveOptions): Promise<Result> {
  const core = await loadCore();
  const { problem, defined } = plainProblem(given);
  const run = CoreRun.empty(core, defined);
  let isGuessed = false;
  const create = async () => {
    let sized = problem;
    if ((options.model.limits || options.judge?.limits) && leavesContextOpen(problem)) {
      const contextTokens = await learnContext(options);
      isGuessed = contextTokens === undefined;
      if (!isGuessed) sized = { ...problem, options: { ...problem.options, contextTokens } };
    }
    run.call("create", [sized]);
  };
  try {
    if (!options.journal) return await create().then(() => Driver.of(run).solve(options));
    const link = await JournalLink.open(run, options.journal, problem ?? {}, create);
    // The server may only be down, and its context must count once it is back.
    link.isProvisional = isGuessed;
    link.closesWithSolve = true;
    return await Driver.of(run).solve(options);
  } finally {
    run.dispose();
  }
}

async function solveRun(run: CoreRun, options: SolveOptions): Promise<Result> {
  const { journal } = options;
  const driver = Driver.of(run);
  if (journal && journal !== run.journal?.journal) {
    // An earlier call that is stopping may still hold this very file.
    if (run.link?.closesWithSolve && !driver.isSolving) await run.link.closed;
    const link = await JournalLink.open(run, journal, null, () => {});
    link.closesWithSolve = true;
  }
  return driver.solve(options);
}

/** Runs the rest of a run against a model. */
export function solve<Answer, Evidence>(
  run: Run<Answer, Evidence>,
  options: SolveOptions,
): Promise<Result<Answer, Evidence>>;
/** Extracts by a schema of Zod or the like. The rows have its type. */
export function solve<Fields>(
  problem: ExtractionProblem<Fields>,
  options: SolveOptions,
): Promise<Result<ExtractedRow<Fields>[], ExtractionEvidence>>;
/** Labels items. The answer has the labels' type. */
export function solve<Label extends string, Multiple extends boolean = false>(
  problem: ClassificationProblem<Label, Multiple>,
  options: SolveOptions,
): Promise<Result<Labelled<Label, NoInfer<Multiple>>[], ClassificationEvidence>>;
/**
 * Runs a problem against a model. A budget or an abort gives a `waiting` result, and a failure of the provider throws;
 * both carry `saved`, from which the run goes on.
 */
export function solve<Name extends keyof Tasks>(
  problem: Problem<Name> & { task: Name },
  options: SolveOptions,
): Promise<Result<Tasks[Name]["answer"], Tasks[Name]["evidence"]>>;
/** Ranks rows. The answer has their type. */
export function solve<Row extends string | object>(
  problem: RankingProblem<Row>,
  options: SolveOptions,
): Promise<Result<Row[], Tasks["ranking"]["evidence"]>>;
// TypeScript explains only the last overload's mismatch, so this one takes the built-in tasks too.
/** Runs a problem of your own task, or of one that is known only at run time. */
export function solve<Task extends AnyTask>(
  problem: { task: Task } & ProblemFor<NoInfer<Task>>,
  options: SolveOptions,
): Promise<Result<AnswerOf<Task>, EvidenceOf<Task>>>;
export async function solve(problem: unknown, options: SolveOptions): Promise<Result> {
  checkOptions(options);
  return problem instanceof CoreRun ? solveRun(problem, options) : solveProblem(problem, options);
}
