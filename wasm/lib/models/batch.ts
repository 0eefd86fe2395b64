// The lines of providers' batch files. They hold the bodies that the adapters would send and read.
import type { ModelRequest, Reply } from "../types.js";
import { anthropicDialect } from "./anthropic.js";
import { embeddedFailure, httpFailure } from "./classify.js";
import { Draft } from "./draft.js";
import { describe, Failure } from "./failure.js";
import type { Dialect } from "./http.js";
import { openAIDialect } from "./openai.js";
import { checkModelOptions, type HttpOptions } from "./options.js";
import { smallestCap } from "./token-cap.js";

export type BatchOptions = Pick<
  HttpOptions,
  "model" | "baseURL" | "system" | "temperature" | "maxTokens" | "schemas" | "extraBody"
>;

/** What became of one request. With a `failure`, in words, it has no reply and may be sent again. */
export type BatchResult =
  { id: string; reply: Reply; failure?: never } | { id: string; reply?: never; failure: string };

export interface BatchFormat {
  /** The most requests and bytes that the provider takes in one batch. */
  limits: { requests: number; bytes: number };
  /** One line of a batch, to be written as JSON. `id` may have up to 64 letters, digits, `-` and `_`. */
  request(id: string, request: Pick<ModelRequest, "prompt" | "schema">): object;
  /** Reads one parsed line of the results. Nothing if it is no result in this format. */
  result(line: unknown): BatchResult | undefined;
}

function bodyOf<Payload>(
  dialect: Dialect<Payload>,
  options: BatchOptions,
  { prompt, schema }: Pick<ModelRequest, "prompt" | "schema">,
): object {
  const { stream: _stream, ...body } = dialect.body({
    id: "",
    prompt,
    schema: options.schemas === false || dialect.hasOwnFormat ? undefined : schema,
    maxTokens: smallestCap(options.maxTokens, dialect.own.cap),
    hasBudget: false,
    alone: false,
  });
  return body;
}

/** `fill` throws a `Failure` as an adapter's attempt does. */
function resultOf(id: string, fill: (draft: Draft) => void): BatchResult {
  const draft = new Draft();
  try {
    fill(draft);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.facts.filtered) draft.ending = "refused";
    else if (error.facts.reachedCap) draft.endAtCap(undefined);
    else return { id, failure: describe(error, { name: "The provider", secrets: [] }) };
  }
  if (draft.text) draft.ending ??= "unknown";
  return draft.ending ? { id, reply: draft.reply() } : { id, failure: "The result holds no reply." };
}

/** The files of OpenAI's Batch API, which vLLM's batch runner reads and writes too. */
export function openAIBatch(options: BatchOptions): BatchFormat {
  checkModelOptions(options);
  const dialect = openAIDialect({ ...options, baseURL: options.baseURL ?? "https://api.openai.com/v1", stream: false });
  return {
    limits: { requests: 50_000, bytes: 200e6 },
    request: (id, request) => ({
      custom_id: id,
      method: "POST",
      url: "/v1/chat/completions",
      body: bodyOf(dialect, options, request),
    }),
    result(line) {
      const { custom_id: id, response, error } = Object(line);
      if (typeof id !== "string" || !(response || error)) return undefined;
      return resultOf(id, (draft) => {
        const { status_code: status = 200, body } = Object(response);
        if (error || body?.error) throw embeddedFailure(error ?? body.error);
        if (status !== 200) throw httpFailure(status, JSON.stringify(body) ?? "");
        dialect.read(Object(body), draft);
      });
    },
  };
}

/** The entries and results of Anthropic's Message Batches API. */
export function anthropicBatch(options: BatchOptions): BatchFormat {
  checkModelOptions(options);
  const dialect = anthropicDialect({ ...options, stream: false });
  return {
    limits: { requests: 100_000, bytes: 256e6 },
    request: (id, request) => ({ custom_id: id, params: bodyOf(dialect, options, request) }),
    result(line) {
      const { custom_id: id, result } = Object(line);
      if (typeof id !== "string" || typeof result?.type !== "string") return undefined;
      if (result.type !== "succeeded" && result.type !== "errored") return { id, failure: `It was ${result.type}.` };
      return resultOf(id, (draft) => {
        if (result.type === "errored") throw embeddedFailure(result.error?.error ?? result.error);
        dialect.read(Object(result.message), draft);
      });
    },
  };
}
