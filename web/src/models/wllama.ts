import { type ChatCompletionChunk, ModelManager, Wllama } from "@wllama/wllama";
import wasmURL from "@wllama/wllama/esm/wasm/wllama.wasm?url";
import { type ModelRequest, type Reply, ThoughtGraphError } from "thoughtgraph";
import { messageOf } from "../attempt";
import type { LoadedModel, Progress } from "./browser";

const CONTEXT_TOKENS = 4096;
/** A small model may repeat itself until the context is full, which would take many minutes. */
const MOST_REPLY_TOKENS = 1536;
const logger = { ...console, debug() {}, log() {}, warn() {} };

/** Gives the model's parts, from the browser's store if they were downloaded before. */
export async function download(
  url: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Blob[]> {
  if (!/^https?:\/\/.+\.gguf(\?.*)?$/.test(url))
    throw new Error("Enter an http:// or https:// address that ends in .gguf.");
  if (!isSecureContext) throw new Error("Downloads need a page on HTTPS or localhost.");
  const manager = new ModelManager({ logger });
  try {
    const model = await manager.getModelOrDownload({ url }, { signal, progressCallback: onProgress });
    return await model.open();
  } catch (error) {
    if (error instanceof DOMException && error.name === "QuotaExceededError") {
      throw new Error("The browser has no room for this model. Delete the downloads, or open it as a local file.");
    }
    throw new Error(
      `The download failed (${messageOf(error)}). Check the address, and that its server allows this page (CORS). ` +
        "You can also download the file yourself and open it as a local file.",
    );
  }
}

export function deleteDownloads(): Promise<void> {
  return new ModelManager({ logger }).clear();
}

async function complete(wllama: Wllama, { prompt, signal, maxTokens, onText }: ModelRequest): Promise<Reply> {
  const reply: Reply = { text: "", truncated: true };
  const onData = ({ choices: [choice], usage }: ChatCompletionChunk) => {
    if (choice?.delta.content) {
      reply.text += choice.delta.content;
      onText?.(choice.delta.content);
    }
    if (choice?.finish_reason) reply.truncated = choice.finish_reason !== "stop";
    if (usage) reply.usage = { promptTokens: usage.prompt_tokens, completionTokens: usage.completion_tokens };
  };
  // llama.cpp reads this option, which wllama's types lack.
  const withUsage = { stream_options: { include_usage: true } };
  await wllama.createChatCompletion({
    messages: [{ role: "user", content: prompt }],
    max_tokens: Math.min(maxTokens ?? Infinity, MOST_REPLY_TOKENS),
    stream: true,
    ...withUsage,
    abortSignal: signal,
    onData,
  });
  return reply;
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

export async function start(parts: Blob[], signal: AbortSignal): Promise<LoadedModel> {
  for (const part of parts) {
    if ((await part.slice(0, 4).text()) !== "GGUF")
      throw new Error("This is not a GGUF file. Pick a model's .gguf file.");
  }
  const wllama = new Wllama({ default: new URL(wasmURL, location.href).href }, { logger, suppressNativeLog: true });
  // Otherwise some browsers would be sent to a CDN for another build.
  wllama.setCompat(null);
  const exit = () => wllama.exit().catch(() => {});
  signal.throwIfAborted();
  signal.addEventListener("abort", exit);
  try {
    await wllama.loadModel(parts, {
      n_ctx: CONTEXT_TOKENS,
      n_parallel: 1,
      default_template_kwargs: { enable_thinking: false },
    });
    signal.throwIfAborted();
    if (!(wllama.getModelMetadata().hparams.nVocab > 0)) throw new Error("llama.cpp could not read it");
  } catch (error) {
    await exit();
    throw new Error(
      `The model could not start (${messageOf(error)}). It must be a whole GGUF file under 2 GB that fits in memory, ` +
        "and the browser must have 64-bit WebAssembly, as Chrome and Firefox do.",
    );
  }
  return {
    contextTokens: Math.min(CONTEXT_TOKENS, wllama.getModelMetadata().hparams.nCtxTrain),
    threads: wllama.getNumThreads(),
    unload: exit,
    model: (request) =>
      complete(wllama, request).catch((error: unknown) => {
        request.signal?.throwIfAborted();
        throw failureOf(signal.aborted ? "it was unloaded" : error);
      }),
  };
}
