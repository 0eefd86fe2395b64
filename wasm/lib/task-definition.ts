import type { Graph } from "./graph.js";
import type { GraphBuilder } from "./graph-builder.js";
import type { ProblemOptions } from "./problems.js";
import type { NumbersOptions, RatingOptions } from "./readers.js";
import type { State, Widened } from "./types.js";

/** `true` if it passes. A string says what is wrong, and reaches the model. */
export type Verdict = boolean | string;

/** A state whose check failed has the reason as `feedback`. */
type Prompted<S> = S & { feedback?: string };

/** A task in code. Its states must be JSON data, and its functions must give the same result for the same states. */
export interface TaskDefinition<
  Input = State,
  S = State,
  Answer = unknown,
  Check extends string = string,
  Scorer extends string = string,
  Selector extends string = string,
> {
  name: string;
  /** The first state. */
  start(input: Input): S;
  /** Only the prompts that the graph needs. */
  prompter: {
    generatePrompt?(numBranches: number, state: Prompted<S>): string;
    aggregationPrompt?(states: S[]): string;
    improvePrompt?(state: Prompted<S>): string;
    validationPrompt?(state: S): string;
    scorePrompt?(states: S[]): string;
  };
  /** A new state is its parent's with these keys laid over it. To reject a reply, return nothing, or throw the reason. */
  parser: {
    parseGenerateAnswer?(state: S, texts: string[]): Partial<NoInfer<S>>[] | undefined;
    parseAggregationAnswer?(states: S[], texts: string[]): Partial<NoInfer<S>>[] | undefined;
    parseImproveAnswer?(state: S, texts: string[]): Partial<NoInfer<S>> | undefined;
    parseValidationAnswer?(state: S, texts: string[]): boolean | undefined;
    parseScoreAnswer?(states: S[], texts: string[]): number[] | undefined;
  };
  /** `all` is every state of the reply, in a node with `together`. A check that takes time is saved like a reply. */
  checks?: Record<Check, (state: S, all: S[]) => Verdict | Promise<Verdict>>;
  scorers?: Record<Scorer, (state: S, all: S[]) => number>;
  /** Return some of the states given, or new ones. */
  selectors?: Record<Selector, (states: S[]) => NoInfer<S>[]>;
  graph: Graph | ((graph: GraphBuilder<NoInfer<Check>, NoInfer<Scorer>, NoInfer<Selector>>, input: Input) => Graph);
  /** From the first of the states that the graph ends with. */
  answer(state: S, all: S[]): Answer;
}

/** A task that is only data. */
export interface JsonTaskDefinition {
  name: string;
  description?: string;
  /**
   * A `{{blank}}` is a key of the input; or `current`, the thought's answer; `candidates`, the answers of all the
   * thoughts to combine; or `branches`. Ask for a rating from 0 to 10 in `<Score>`, and for yes or no in `<Valid>`.
   */
  prompts: { generate?: string; aggregate?: string; improve?: string; score?: string; validate?: string };
  /** The text in `<Answer>` unless given. With `many`, each item of an array is a thought of its own. */
  read?: { many?: boolean } & (
    | { reader: "tagged"; tag: string }
    | { reader: "json" }
    | ({ reader: "numbers" } & NumbersOptions)
    | ({ reader: "rating" } & RatingOptions)
  );
  /** Unless given: the best of three if there is a score prompt, validated if there is a validate prompt. */
  graph?: Graph;
}

declare const types: unique symbol;

/** What `defineTask` gives. As a problem's `task`, it types the input and the answer. */
export interface OwnTask<Input = State, Answer = unknown> {
  readonly name: string;
  /** For a JSON task, the keys that its prompts take from the input. */
  readonly inputKeys?: readonly string[];
  readonly [types]?: (input: Input) => Answer;
}

export interface OwnProblem<Input = State, Answer = unknown> {
  task: OwnTask<Input, Answer>;
  input: NoInfer<Input>;
  options?: Pick<ProblemOptions, "samples" | "retries">;
  graph?: Graph;
}

export interface TaskDefiner {
  /** Makes a task known by its name, also to the saved runs that are opened from now on. */
  defineTask<
    Input = State,
    S extends object = State,
    Answer = unknown,
    Check extends string = never,
    Scorer extends string = never,
    Selector extends string = never,
  >(
    definition: TaskDefinition<Input, S, Answer, Check, Scorer, Selector> | Widened<JsonTaskDefinition>,
  ): OwnTask<Input, Answer>;
}
