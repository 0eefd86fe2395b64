export { ThoughtGraphError } from "./error.js";
export { type LoadOptions, load, type ThoughtGraph } from "./load.js";
export type { Found, NumbersOptions, RatingOptions } from "./readers.js";
export type { AnswerSpan, KeywordCountingParser, Parser, ParserOptions, Prompter } from "./steps.js";
export type { Model, ModelRequest, Note, Reading, Reply, ReplyUsage, Span, State } from "./types.js";
