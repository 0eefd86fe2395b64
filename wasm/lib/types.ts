/** What a thought knows. The keys belong to its task; keys that a prompter or parser does not know pass through. */
export type State = Record<string, unknown>;

/** `T` as TypeScript sees it in a JSON file or a plain variable, where each of its fixed words is only a `string`. */
export type Widened<T> = T extends string
  ? string extends T
    ? T
    : T | (string & {})
  : T extends object
    ? { [Key in keyof T]: Widened<T[Key]> }
    : T;

/** A stretch of a string: `text.slice(start, end)`. */
export interface Span {
  start: number;
  end: number;
}

/** A repair, a choice or a loss. The codes `no_answer` and `truncated` mean that no complete answer was found. */
export interface Note {
  code: string;
  message: string;
  /** Which of several replies the note is about. */
  textIndex?: number;
  /** The place in that reply. */
  span?: Span;
  /** Where in a run it arose. */
  step?: string;
}

/** `tolerant` reads what a person would read. `strict` follows the paper's code, faults included. */
export type Reading = "tolerant" | "strict";

/** What one reply cost. */
export interface ReplyUsage {
  promptTokens?: number;
  /** Reasoning included. */
  completionTokens?: number;
  /** Those of `promptTokens` that the provider wrote to its cache, for which it may ask more. */
  cacheWriteTokens?: number;
  /** In the currency of your choice. */
  cost?: number;
}

export interface Reply {
  text: string;
  /** The model stopped before it had finished. */
  truncated?: boolean;
  /** The model declined, or its provider's filter stopped it. */
  refused?: boolean;
  /** The server did not read the whole prompt, so `text` is no answer to it. */
  promptCut?: boolean;
  usage?: ReplyUsage;
}

/** A reply that was paid for, with the id of its request. */
export interface UnsavedReply {
  id: string;
  reply: string | Reply;
}

/** A JSON Schema, as plain data. */
export type JsonSchema = { readonly [keyword: string]: unknown };

export interface ModelRequest {
  /** The same for the same place in the same run. */
  id: string;
  prompt: string;
  /** The shape of the reply, where it is data. The prompt says it in words too, so a model may ignore this. */
  schema?: JsonSchema;
  /** The request asks for an opinion of other work. */
  role?: "judge";
  /** Aborted when the run is, and when the text given to `onText` loops. */
  signal?: AbortSignal;
  /** The most completion tokens that the caller can afford for this reply. It may be more than the model allows. */
  maxTokens?: number;
  /** Called before each wait for another attempt. Text streamed so far is void: the next attempt starts afresh. */
  onRetry?: (retry: { reason: string; waitMs: number; rateLimited: boolean }) => void;
  /** Called with `true` when the request has to wait its turn, unsent, and with `false` when that has come. */
  onQueued?: (isQueued: boolean) => void;
  /** Called with each piece of the reply's text as it arrives. */
  onText?: (delta: string) => void;
}

/** What a model's server says that it can take. A key is absent where it does not say. */
export interface ModelLimits {
  /** The most tokens of one prompt and its reply together. */
  contextTokens?: number;
  /** The most tokens of one reply. */
  replyTokens?: number;
}

/** Anything that answers a prompt: one call, one sample. */
export interface Model {
  (request: ModelRequest): Promise<string | Reply>;
  /** Asks the server. `solve` cuts a problem's parts to fit, unless the problem has its own `contextTokens`. */
  limits?: (options?: { signal?: AbortSignal }) => Promise<ModelLimits>;
}
