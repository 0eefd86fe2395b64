import type { Graph } from "./graph.js";
import type { GraphBuilder } from "./graph-builder.js";
import type { ProblemOptions } from "./problem-options.js";
import type { Judgement, NumbersOptions, RatingOptions } from "./readers.js";
import type { JsonSchema, State, Widened } from "./types.js";

/** `true` if it passes. A string says what is wrong, and reaches the model. */
export type Verdict = boolean | string;

/** A state whose check failed has the reason as `feedback`. */
type Prompted<S> = S & { feedback?: string };

export interface StepRequest {
  prompt: string;
  /** The shape of the reply. If the prompt does not speak of JSON, a sentence that gives the schema is added to it. */
  schema?: JsonSchema;
  /** Sends it to the judge, where ratings and validations go in any case. */
  role?: "judge";
}

/** One thing that a task can ask a model. */
export interface StepDefinition<Input = State, S = State> {
  /** `states` is one, or all that are combined or rated together. */
  request(states: Prompted<S>[], context: { input: Input; branches: number }): string | StepRequest;
  /**
   * What a reply says: one new state or several, each laid over its parent; a rating for each state; or a verdict. To
   * reject the reply, return nothing, or throw the reason.
   *
   * Without `read`, the keys of the schema's object are laid over the state, and any other answer becomes its `current`.
   * A rating is read from 0 to 10, and a step that validates is asked for a reason and a verdict.
   */
  read?(
    reply: string,
    context: ReadContext<Input, S>,
  ): Partial<S> | Partial<S>[] | number | number[] | Verdict | Judgement | undefined;
}

interface ReadContext<Input, S> {
  input: Input;
  states: S[];
  /** With a schema, the value that fits it. A reply that holds none is rejected before `read`. */
  // biome-ignore lint/suspicious/noExplicitAny: the schema has checked it, as no type here can
  value: any;
  /** Adds a note to the reply's thoughts. */
  note(code: string, message: string): void;
}

/** A note on the result. */
export interface TaskNote {
  code: string;
  message: string;
  /** The run cannot end `done`. */
  incomplete?: boolean;
}

/** A task in code. Its states must be JSON data, and its functions must give the same result for the same states. */
export interface TaskDefinition<
  Input = State,
  S = State,
  Answer = unknown,
  Check extends string = string,
  Scorer extends string = string,
  Selector extends string = string,
  Step extends string = string,
  Evidence = unknown,
> {
  name: string;
  /** The first state. */
  start(input: Input): S;
  /** What the task can ask, by the names that the graph's nodes use. */
  steps?: Record<Step, StepDefinition<Input, NoInfer<S>>>;
  /** The paper's interface, in place of `steps` or beside them: only the prompts that the graph needs. */
  prompter?: {
    generatePrompt?(numBranches: number, state: Prompted<S>): string;
    aggregationPrompt?(states: S[]): string;
    improvePrompt?(state: Prompted<S>): string;
    validationPrompt?(state: S): string;
    scorePrompt?(states: S[]): string;
  };
  /** A new state is its parent's with these keys laid over it. To reject a reply, return nothing, or throw the reason. */
  parser?: {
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
  selectors?: Record<Selector, (states: S[], context: { input: Input }) => (NoInfer<S> & { expected?: boolean })[]>;
  graph:
    | Graph
    | ((graph: GraphBuilder<NoInfer<Check>, NoInfer<Scorer>, NoInfer<Selector>, NoInfer<Step>>, input: Input) => Graph);
  /** From the first of the states that the graph ends with. */
  answer(state: S, all: S[]): Answer;
  /** What backs the answer, for the result's `evidence`. */
  evidence?(state: S, all: S[], context: { input: Input }): Evidence;
  notes?(state: S, all: S[], context: { input: Input }): TaskNote[];
}

/** With `many`, each item of an array is a thought of its own. */
type StockReader = { many?: boolean } & (
  | { reader: "tagged"; tag: string }
  | { reader: "json" }
  | { reader: "schema"; schema: JsonSchema }
  | ({ reader: "numbers" } & NumbersOptions)
  | ({ reader: "rating" } & RatingOptions)
);

/** A task that is only data. */
export interface JsonTaskDefinition {
  name: string;
  description?: string;
  /**
   * A `{{blank}}` is a key of the input; or `current`, the thought's answer; `candidates`, the answers of all the
   * thoughts to combine; or `branches`. Ask for a rating from 0 to 10 in `<Score>`, and for yes or no in `<Valid>`.
   */
  prompts?: { generate?: string; aggregate?: string; improve?: string; score?: string; validate?: string };
  /** How the replies to `prompts` are read. The text in `<Answer>` unless given. */
  read?: StockReader;
  /** Prompts that the graph's nodes name. Each has its own `schema` or `read`, and keeps its answer in `current` or `into`. */
  steps?: Record<string, { prompt: string; schema?: JsonSchema; read?: StockReader; many?: boolean; into?: string }>;
  /** Cases that test a judge, by the name that a node's `controls` gives. Each is laid over the first thought. */
  controls?: Record<string, readonly (State & { expected: boolean })[]>;
  /** The key of the last state that is the result's `evidence`. */
  evidence?: string;
  /** Unless given: the best of three if there is a score prompt, validated if there is a validate prompt. */
  graph?: Graph;
}

declare const types: unique symbol;

/** What `defineTask` gives. As a problem's `task`, it types the input and the answer. */
export interface OwnTask<Input = State, Answer = unknown, Evidence = unknown> {
  readonly name: string;
  /** For a JSON task, the keys that its prompts take from the input. */
  readonly inputKeys?: readonly string[];
  readonly [types]?: (input: Input) => [Answer, Evidence];
}

export interface OwnProblem<Input = State, Answer = unknown, Evidence = unknown> {
  task: OwnTask<Input, Answer, Evidence>;
  input: NoInfer<Input>;
  options?: Pick<ProblemOptions, "samples" | "retries" | "contextTokens">;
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
    Step extends string = never,
    Evidence = undefined,
  >(
    definition: TaskDefinition<Input, S, Answer, Check, Scorer, Selector, Step, Evidence> | Widened<JsonTaskDefinition>,
  ): OwnTask<Input, Answer, Evidence>;
}
