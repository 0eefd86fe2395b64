import { invalidArgument } from "../error.js";
import type { ModelRequest } from "../types.js";
import { callWithinCap, ownSettings } from "./ai-sdk-caps.js";
import { embeddedFailure, httpFailure, networkFailure } from "./classify.js";
import { type Draft, SCHEMA_MISSED } from "./draft.js";
import { Failure, type Peer, secretsIn } from "./failure.js";
import type { Adapter, ModelOptions } from "./options.js";
import { retrying } from "./retry.js";
import { abortable, type Watch, watched } from "./waiting.js";

/** A language model of the Vercel AI SDK, version 5 or later. Loosely typed, so that every version fits. */
export interface AiSdkLanguageModel {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
  doStream(options: never): PromiseLike<unknown>;
}

export interface AiSdkOptions extends ModelOptions {
  /** Such as `{ openai: { reasoningEffort: "low" } }`. What would pass the cap on a reply is lowered. */
  providerOptions?: Record<string, Record<string, unknown>>;
}

/** The first form of each is that of specification v2. */
interface Finish {
  finishReason?: string | { unified: string; raw?: string };
  usage?: {
    inputTokens?: number | { total?: number; cacheWrite?: number };
    outputTokens?: number | { total?: number };
    totalTokens?: number;
    cachedInputTokens?: number;
  };
  providerMetadata?: { anthropic?: { cacheCreationInputTokens?: number | null } };
}

interface Part extends Finish {
  type: string;
  text?: string;
  delta?: string;
  error?: unknown;
}

interface SdkError extends Error {
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof Error)) return embeddedFailure(error);
  const { name, message, statusCode = 0, responseBody, responseHeaders }: SdkError = error;
  if (statusCode >= 400) return httpFailure(statusCode, responseBody || message, new Headers(responseHeaders));
  if (/LoadAPIKey|Authentication/.test(name)) return new Failure("bad_key", "has no usable key", { said: message });
  if (/NoSuchModel/.test(name)) return new Failure("unknown_model", "is not known", { said: message });
  if (/Argument|Prompt|Unsupported|Setting/.test(name))
    return new Failure("bad_request", "failed", { said: message, status: 400 });
  if (/APICall|TypeError/.test(name)) return networkFailure(error, statusCode > 0);
  return new Failure("provider_error", "failed", { said: message, retryable: true });
}

async function fromSdk<T>(call: () => PromiseLike<unknown>): Promise<T> {
  try {
    return (await call()) as T;
  } catch (error) {
    throw failureOf(error);
  }
}

function finish({ finishReason, usage, providerMetadata }: Finish, draft: Draft, streamed: boolean): void {
  const { unified, raw } = typeof finishReason === "object" ? finishReason : { unified: finishReason, raw: undefined };
  const isVague = !unified || unified === "unknown" || unified === "other" || raw === SCHEMA_MISSED;
  // The SDK makes up a finish part for a stream that merely stopped. It has no word from the provider.
  if (!isVague || raw || !streamed) draft.end(isVague ? (raw ?? "unknown") : unified);
  const [input, output] = [usage?.inputTokens, usage?.outputTokens].map((n) => (typeof n === "object" ? n?.total : n));
  // In v2, Anthropic's provider leaves what it read from the cache or wrote to it out of the input.
  const apart = typeof usage?.inputTokens === "number" ? providerMetadata?.anthropic : undefined;
  draft.count("promptTokens", input, apart?.cacheCreationInputTokens, apart && usage?.cachedInputTokens);
  draft.count(
    "cacheWriteTokens",
    Object(usage?.inputTokens).cacheWrite || apart?.cacheCreationInputTokens || undefined,
  );
  // In v2, some providers count reasoning only in the total.
  draft.count("completionTokens", output, Number(usage?.totalTokens) - Number(input) - Number(output));
}

async function readStream(stream: ReadableStream<Part>, draft: Draft, watch: Watch): Promise<void> {
  const reader = stream.getReader();
  try {
    while (!draft.closed) {
      // A provider that ignores the signal is stopped by cancelling its stream.
      const next = fromSdk<ReadableStreamReadResult<Part>>(() => reader.read());
      const { done, value: part } = await abortable(next, watch.signal);
      watch.alive();
      if (done) return;
      if (part.type === "error") throw failureOf(part.error);
      if (part.type === "text-delta") draft.write(part.delta);
      if (part.type === "finish") return finish(part, draft, true);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The key is the model's secret, but the SDK's providers keep their headers here, and a server may echo them. */
async function secretsOf(model: object): Promise<string[]> {
  try {
    const { headers } = (model as { config: { headers: object } }).config;
    return secretsIn(Object.entries(await (typeof headers === "function" ? headers() : headers)));
  } catch {
    return [];
  }
}

/** Any language model of the Vercel AI SDK, with this package's retries, timeouts and errors. */
export function aiSdk(model: AiSdkLanguageModel, options: AiSdkOptions = {}): Adapter {
  if (typeof model?.doStream !== "function" || model.specificationVersion === "v1") {
    throw invalidArgument('model must be a language model object of AI SDK 5 or later, such as openai("gpt-5")');
  }
  const { system, temperature, stream = true, providerOptions } = options;
  const peer: Peer = { name: `${model.provider} ${model.modelId}`, secrets: [] };

  function attempt({ prompt, maxTokens, schema, signal }: ModelRequest, draft: Draft): Promise<void> {
    return watched(options, signal, async (watch) => {
      if (peer.secrets.length === 0) peer.secrets = await secretsOf(model);
      const call = {
        prompt: [
          ...(system ? [{ role: "system", content: system }] : []),
          { role: "user", content: [{ type: "text", text: prompt }] },
        ],
        ...callWithinCap(model, providerOptions, maxTokens),
        temperature,
        ...(schema && { responseFormat: { type: "json", name: "reply", schema } }),
        abortSignal: watch.signal,
      } as never;
      if (stream) {
        const result = await fromSdk<{ stream: ReadableStream<Part> }>(() => model.doStream(call));
        draft.onAccepted?.();
        return readStream(result.stream, draft, watch);
      }
      const result = await fromSdk<Finish & { content: Part[] }>(() => model.doGenerate(call));
      watch.alive();
      draft.onAccepted?.();
      for (const part of result.content) if (part.type === "text") draft.write(part.text);
      finish(result, draft, false);
    });
  }

  return retrying({ peer, own: ownSettings(model, providerOptions), attempt }, options);
}
