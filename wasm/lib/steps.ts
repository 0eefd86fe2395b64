import type { Core } from "./core.js";
import { invalidArgument } from "./error.js";
import type { Note, Reading, Span, State } from "./types.js";

/** Turns states into prompts. A state that lacks what the prompt needs throws a `ThoughtGraphError`. */
export interface Prompter {
  /** Asks for the next step, which the state's `method`, `phase` and `current` decide. */
  generatePrompt(numBranches: number, state: State): string;
  /** Asks for the states' answers to be combined into one. */
  aggregationPrompt(states: readonly State[]): string;
  /** Asks for the state's answer to be corrected. A `feedback` key says what is known to be wrong. */
  improvePrompt(state: State): string;
  /** Asks whether the state's answer is right. */
  validationPrompt(state: State): string;
  /** Asks for a rating of each state's answer. */
  scorePrompt(states: readonly State[]): string;
}

/** Turns replies into states. A bad reply never throws: it gives a fallback and a note. */
export interface Parser {
  /** A state for each reply, or for each part of each reply that splits the input. */
  parseGenerateAnswer(state: State, texts: readonly string[]): State[];
  /** A combined state for each reply. */
  parseAggregationAnswer(states: readonly State[], texts: readonly string[]): State[];
  /** The corrected state, from exactly one reply. */
  parseImproveAnswer(state: State, texts: readonly string[]): State;
  /** Whether more of the replies say yes than no. */
  parseValidationAnswer(state: State, texts: readonly string[]): boolean;
  /** A score for each state, from all the replies together. Higher is better. */
  parseScoreAnswer(states: readonly State[], texts: readonly string[]): number[];
}

export interface KeywordCountingParser extends Parser {
  /** The JSON object that a reply holds, as text, or `"{}"`. */
  stripAnswerJson(text: string): string;
}

/** Where in which reply an answer stood. */
export interface AnswerSpan {
  textIndex: number;
  span: Span;
}

export interface ParserOptions {
  /** `"tolerant"` unless given. */
  reading?: Reading;
  /** Called for each repair, choice and missing answer, before the method returns. */
  onNote?: (note: Note) => void;
  /** Called for each answer that was read, before the method returns. */
  onAnswer?: (answer: AnswerSpan) => void;
}

export type PrompterClass = new () => Prompter;
export type ParserClass<Instance = Parser> = new (options?: ParserOptions) => Instance;

/** A prompter and a parser class for each task. Instances hold no WebAssembly memory and need no disposal. */
export interface StepClasses {
  SortingPrompter: PrompterClass;
  SortingParser: ParserClass;
  SetIntersectionPrompter: PrompterClass;
  SetIntersectionParser: ParserClass;
  KeywordCountingPrompter: PrompterClass;
  KeywordCountingParser: ParserClass<KeywordCountingParser>;
  DocMergePrompter: PrompterClass;
  DocMergeParser: ParserClass;
  RankingPrompter: PrompterClass;
  RankingParser: ParserClass;
}

/** Readies a call's argument for crossing. */
type Prepare = (argument: unknown) => unknown;

const asGiven: Prepare = (argument) => argument;

/** A merge state's `parts` may be a set, which has no order of its own. */
const withPartsAscending: Prepare = (argument) => {
  if (Array.isArray(argument)) return argument.map(withPartsAscending);
  const parts = (argument as State | undefined)?.parts;
  return parts instanceof Set ? { ...(argument as State), parts: [...parts].sort((a, b) => a - b) } : argument;
};

// The bound objects have no state, so all instances share one, which lives as long as the module.
function prompterClass(core: Core, task: string, prepare = asGiven): PrompterClass {
  const bound = new core.exports.Prompter(task);
  const prompt = (method: keyof Prompter, ...args: unknown[]): string => core.invoke(bound, method, args.map(prepare));
  return class implements Prompter {
    generatePrompt(numBranches: number, state: State): string {
      return prompt("generatePrompt", numBranches, state);
    }
    aggregationPrompt(states: readonly State[]): string {
      return prompt("aggregationPrompt", states);
    }
    improvePrompt(state: State): string {
      return prompt("improvePrompt", state);
    }
    validationPrompt(state: State): string {
      return prompt("validationPrompt", state);
    }
    scorePrompt(states: readonly State[]): string {
      return prompt("scorePrompt", states);
    }
  };
}

function checkOptions(options: ParserOptions): void {
  if (typeof options !== "object" || options === null) throw invalidArgument("options must be an object");
  if (![undefined, "tolerant", "strict"].includes(options.reading)) {
    throw invalidArgument(`options.reading must be "tolerant" or "strict", not ${JSON.stringify(options.reading)}`);
  }
  for (const name of ["onNote", "onAnswer"] as const) {
    if (options[name] && typeof options[name] !== "function")
      throw invalidArgument(`options.${name} must be a function`);
  }
}

function parserClass(core: Core, task: string, prepare = asGiven) {
  const bound = { tolerant: new core.exports.Parser(task, false), strict: new core.exports.Parser(task, true) };
  return class implements Parser {
    readonly #options: ParserOptions;

    constructor(options: ParserOptions = {}) {
      checkOptions(options);
      this.#options = { ...options };
    }

    protected parse<T>(method: keyof KeywordCountingParser, ...args: unknown[]): T {
      const { reading = "tolerant", onNote, onAnswer } = this.#options;
      const parsed: { result: T; notes: Note[]; answers: AnswerSpan[] } = core.invoke(
        bound[reading],
        method,
        args.map(prepare),
      );
      for (const note of parsed.notes) onNote?.(note);
      for (const answer of parsed.answers) onAnswer?.(answer);
      return parsed.result;
    }

    parseGenerateAnswer(state: State, texts: readonly string[]): State[] {
      return this.parse("parseGenerateAnswer", state, texts);
    }
    parseAggregationAnswer(states: readonly State[], texts: readonly string[]): State[] {
      return this.parse("parseAggregationAnswer", states, texts);
    }
    parseImproveAnswer(state: State, texts: readonly string[]): State {
      return this.parse("parseImproveAnswer", state, texts);
    }
    parseValidationAnswer(state: State, texts: readonly string[]): boolean {
      return this.parse("parseValidationAnswer", state, texts);
    }
    parseScoreAnswer(states: readonly State[], texts: readonly string[]): number[] {
      return this.parse("parseScoreAnswer", states, texts);
    }
  };
}

/** @internal */
export function stepClasses(core: Core): StepClasses {
  return {
    SortingPrompter: prompterClass(core, "sorting"),
    SortingParser: parserClass(core, "sorting"),
    SetIntersectionPrompter: prompterClass(core, "set_intersection"),
    SetIntersectionParser: parserClass(core, "set_intersection"),
    KeywordCountingPrompter: prompterClass(core, "keyword_counting"),
    KeywordCountingParser: class extends parserClass(core, "keyword_counting") {
      stripAnswerJson(text: string): string {
        return this.parse("stripAnswerJson", text);
      }
    },
    DocMergePrompter: prompterClass(core, "doc_merge", withPartsAscending),
    DocMergeParser: parserClass(core, "doc_merge", withPartsAscending),
    RankingPrompter: prompterClass(core, "ranking"),
    RankingParser: parserClass(core, "ranking"),
  };
}
