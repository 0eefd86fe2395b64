import type { ProblemOptions } from "./problem-options.js";

/** What a built-in task says of itself: enough to make a form, flags or help for it. */
export interface TaskDescription {
  /** A problem's `task`. */
  name: string;
  /** Its verb on the command line, if it has one. */
  command?: string;
  title: string;
  /** One sentence. */
  purpose: string;
  /**
   * A title for one run, in which `{name}` stands for an input: a phrase as given, a list by its length and `unit`,
   * and an input that is left out by its `whenEmpty`.
   */
  runTitle: string;
  inputs: InputDescription[];
  /** The first is the default. */
  methods: MethodDescription[];
  /** The method that a form or a command starts with, where that is not the default. */
  suggestedMethod?: string;
  /** The most used first. */
  options: OptionDescription[];
  /**
   * Labels, by node id. That of a `map` or a `repeat` names one pass through it, such as "Section". A node whose id
   * says enough may have none.
   */
  steps: Record<string, string>;
  answer: AnswerKind;
  /** At least one. */
  examples: TaskExample[];
  /** Where the simulated model is no stand-in for a real one: the end of a sentence that starts with "It". */
  simulationLimit?: string;
  /** For a task that `compare` can grade: what `size` counts in a generated problem, and what the error counts. */
  comparison?: { size: string; error: string };
}

/**
 * `text` is a string of any length, `phrase` one of a single line, and `choice` the value of one of the input's
 * `choices`. `items` is a list of short strings, `rows` one of `Item`s, and `documents` one of `Document`s. `columns`
 * names some columns of the `rows` input. `labels` is a list of strings, or maps each to its meaning. `fields` is the
 * JSON Schema of a row. A task has at most one input of `documents` or `rows`.
 */
export type InputKind =
  | "text"
  | "phrase"
  | "items"
  | "rows"
  | "columns"
  | "labels"
  | "fields"
  | "documents"
  | "numbers"
  | "integer"
  | "boolean"
  | "choice";

export interface InputDescription {
  /** Its key in a problem's `input`. */
  name: string;
  label: string;
  kind: InputKind;
  /** Its flag on the command line, where that is not its name. */
  flag?: string;
  optional?: boolean;
  /** What it means to leave an optional input out. */
  whenEmpty?: string;
  /** What to enter, where the label does not say enough. */
  hint?: string;
  /** What one element of a list is called. */
  unit?: string;
  choices?: { value: string; label: string }[];
  /** The methods that refuse it. */
  notFor?: string[];
}

export interface MethodDescription {
  /** A problem's `method`. */
  name: string;
  title: string;
  /** How it works, in a sentence or two. */
  summary: string;
  /** It is only another name for this method. */
  aliasOf?: string;
  /** It is another of the task's methods with other sizes, so a first comparison can do without it. */
  variant?: boolean;
}

/** Every option is a whole number, and may be left out. */
export interface OptionDescription {
  name: keyof ProblemOptions;
  label: string;
  /** Its default, or what it means to leave it out. */
  whenEmpty: string;
  /** If given, it affects only this method and those in `alsoFor`. */
  method?: string;
  alsoFor?: string[];
}

/**
 * - `document`: a text made from the `documents` input, with a `Coverage` as evidence.
 * - `counts`: a count for each term, with its `positions` in the first `text` input as evidence.
 * - `ranking`: the `rows` input, in the order that the first `phrase` input asks for.
 * - `labels`: a label for each item of the `rows` input, with a `ClassificationEvidence`.
 * - `table`: rows with the `fields` input's fields, from the `documents` input, with an `ExtractionEvidence`.
 * - `numbers`: a list of numbers.
 * - `json`: any other value.
 */
export type AnswerKind = "document" | "counts" | "ranking" | "labels" | "table" | "numbers" | "json";

/** A problem for the task, less its `task`. */
export interface TaskExample {
  title: string;
  input: Record<string, unknown>;
  method?: string;
  options?: ProblemOptions;
  /** One for each of its documents, if those are plain strings. */
  documentNames?: string[];
}
