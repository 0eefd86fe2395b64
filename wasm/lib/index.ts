export type { Budget } from "./budget.js";
export type * from "./classification.js";
export { contextTokensFor } from "./context.js";
export type * from "./coverage.js";
export type * from "./description.js";
export type { Document, NamedDocument } from "./documents.js";
export { ThoughtGraphError } from "./error.js";
export type * from "./extraction.js";
export type { Graph, GraphNode, Operation } from "./graph.js";
export type { GraphBuilder } from "./graph-builder.js";
export type { Item } from "./items.js";
export type { Journal, JournaledRun } from "./journal.js";
export type { LoadOptions, ThoughtGraph } from "./library.js";
export { load } from "./load.js";
export { costOf, type Prices } from "./prices.js";
export type { ProblemOptions } from "./problem-options.js";
export type { AnyProblem, Problem, Result, Tasks, Usage } from "./problems.js";
export type { FoundQuote, SplitOptions, TextPart } from "./quotes.js";
export type { RankingProblem } from "./ranking.js";
export type { Found, Judgement, NumbersOptions, RatingOptions } from "./readers.js";
export type { MergeDecision, TextChange } from "./review.js";
export type { Run } from "./run.js";
export { solve } from "./solve.js";
export type { SolveEvent, SolveOptions } from "./solve-options.js";
export type { StandardSchema } from "./standard-schema.js";
export type { AnswerSpan, KeywordCountingParser, Parser, ParserOptions, Prompter } from "./steps.js";
export type {
  JsonTaskDefinition,
  OwnProblem,
  OwnTask,
  StepDefinition,
  StepRequest,
  TaskDefinition,
  TaskNote,
  Verdict,
} from "./task-definition.js";
export type { ReferenceGraph, RunRequest, RunStep, StepLevel, Thought } from "./thoughts.js";
export type {
  JsonSchema,
  Model,
  ModelLimits,
  ModelRequest,
  Note,
  Reading,
  Reply,
  ReplyUsage,
  Span,
  State,
  UnsavedReply,
} from "./types.js";
