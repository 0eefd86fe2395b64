import type { Core } from "./core.js";
import type { JsonSchema, Note, Span } from "./types.js";

/** What a reader found in a reply. Without a `value`, a `no_answer` or `truncated` note says why. */
export type Found<T> = { value: T; span: Span; notes: Note[] } | { value?: undefined; span?: undefined; notes: Note[] };

/** What a judge said. `unknown` is neither a pass nor a failure. */
export interface Judgement {
  verdict: "yes" | "no" | "unknown";
  /** The reason for a "no" reaches the prompt that asks for a correction. */
  reason?: string;
}

export interface NumbersOptions {
  /** Lists that the prompt held. A reply that only repeats one has probably not answered yet. */
  echoes?: readonly (readonly number[])[];
  /** Whether words such as "they have nothing in common" are an empty list. */
  mayBeEmpty?: boolean;
}

export interface RatingOptions {
  /** The tag or word that marks the rating. Without one, the reply is taken to hold only one rating. */
  label?: string;
  /** 0 unless given. */
  min?: number;
  /** 10 unless given. A fraction such as 4/5 is brought to this scale. */
  max?: number;
}

/** The tolerant readers behind the built-in parsers, for tasks of your own. A bad reply never throws. */
export interface Readers {
  readNumbers(text: string, options?: NumbersOptions): Found<number[]>;
  /** An object or an array, with its syntax repaired. */
  readJson(text: string): Found<unknown>;
  /** The text between `<tag>` and `</tag>`. */
  readTagged(text: string, tag: string): Found<string>;
  readRating(text: string, options?: RatingOptions): Found<number>;
  /** The value that fits a JSON Schema. If none does, the note says what is wrong. */
  readSchema<T = unknown>(text: string, schema: JsonSchema): Found<T>;
  /** A judge's verdict and its reason: as JSON, in `<Valid>`, or in prose. */
  readJudgement(text: string): Found<Judgement>;
}

/** @internal */
export function readers(core: Core): Readers {
  return {
    readNumbers: (text, options) => core.call("read", "numbers", text, options),
    readJson: (text) => core.call("read", "json", text),
    readTagged: (text, tag) => core.call("read", "tagged", text, { tag }),
    readRating: (text, options) => core.call("read", "rating", text, options),
    readSchema: (text, schema) => core.call("read", "schema", text, { schema }),
    readJudgement: (text) => core.call("read", "judgement", text),
  };
}
