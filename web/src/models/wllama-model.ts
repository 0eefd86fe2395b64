// wllama speaks OpenAI's protocol, so the library's adapter drives it, through a `fetch` that never leaves the page.
import type { ChatCompletionChunk, Wllama } from "@wllama/wllama";
import { type Model, type Note, ThoughtGraphError } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { messageOf } from "../../../common/attempt";

/** A small model may repeat itself until the context is full, which would take many minutes. */
const MOST_REPLY_TOKENS = 1536;
/** No request goes there: it only stands in the adapter's messages. */
const BASE_URL = "https://wllama.invalid";

/** Streams one completion as server-sent events. wllama stops generating when `signal` aborts. */
function respond(wllama: Wllama, { body, signal }: RequestInit, onError: (error: unknown) => void): Response {
  const encoder = new TextEncoder();
  const events = new ReadableStream<Uint8Array>({
    async start(stream) {
      const send = (data: object) => stream.enqueue(encoder.encode(`data: ${JSON.stringify(data)}\n\n`));
      try {
        await wllama.createChatCompletion({
          ...JSON.parse(String(body)),
          abortSignal: signal,
          onData: (chunk: ChatCompletionChunk) => send(chunk),
        });
      } catch (error) {
        if (signal?.aborted) return;
        onError(error);
        // wllama does not always say what it could not use, and a 400 makes the adapter try without the schema.
        send({ error: { code: 400, message: messageOf(error) } });
      }
      stream.close();
    },
  });
  return new Response(events);
}

function failureOf(error: unknown): ThoughtGraphError {
  const said = messageOf(error);
  return /context size/i.test(said)
    ? new ThoughtGraphError(
        "prompt_too_long",
        `The prompt does not fit the in-browser model (${said}). Use the method "auto", or a shorter input.`,
      )
    : new ThoughtGraphError(
        "provider_error",
        `The in-browser model failed (${said}). Load it again, or pick a smaller one.`,
      );
}

/** `unloaded` aborts when the model is freed. */
export function wllamaModel(
  wllama: Wllama,
  unloaded: AbortSignal,
  onWarning: (warning: Note) => void,
  contextTokens?: number,
): Model {
  /** In wllama's own words, since the adapter's advice is for servers. It answers one request at a time. */
  let lastError: unknown;
  const adapter = openAICompatible({
    baseURL: BASE_URL,
    model: "wllama",
    maxTokens: MOST_REPLY_TOKENS,
    maxRetries: 0,
    // On one thread, reading a long prompt takes minutes.
    idleTimeoutMs: Infinity,
    timeoutMs: Infinity,
    onWarning({ code, message }) {
      // The other warnings advise on settings that this model lacks.
      if (code !== "schema_refused") return;
      onWarning({ code, message: message.replace(`${BASE_URL}/chat/completions`, "The in-browser model") });
    },
    async fetch(_url, init) {
      lastError = undefined;
      return respond(wllama, init, (error) => {
        lastError = error;
      });
    },
  });
  const model: Model = (request) =>
    adapter(request).catch((error: unknown) => {
      request.signal?.throwIfAborted();
      throw failureOf(unloaded.aborted ? "it was unloaded" : (lastError ?? error));
    });
  return Object.assign(model, { limits: async () => ({ contextTokens, replyTokens: MOST_REPLY_TOKENS }) });
}
