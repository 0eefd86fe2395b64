import type { ClassificationEvidence, ClassificationProblem, Labelled } from "./classification.js";
import { compileEmbedded } from "./embedded.js";
import type { ExtractedRow, ExtractionEvidence, ExtractionProblem } from "./extraction.js";
import type { AnswerOf, AnyTask, EvidenceOf, Problem, ProblemFor, Result, Tasks } from "./problems.js";
import type { RankingProblem } from "./ranking.js";
import type { Run } from "./run.js";
import type { SolveOptions } from "./solve-options.js";
import { solveWith } from "./solving.js";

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
export function solve(problem: unknown, options: SolveOptions): Promise<Result> {
  return solveWith(compileEmbedded, problem, options);
}
