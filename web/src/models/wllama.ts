import { ModelManager, Wllama } from "@wllama/wllama";
import wasmURL from "@wllama/wllama/esm/wasm/wllama.wasm?url";
import type { Model } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { providerWarning } from "./provider";
import { wllamaModel } from "./wllama-model";

export interface LoadedModel {
  model: Model;
  contextTokens: number;
  threads: number;
  unload(): Promise<void>;
}

export interface Progress {
  loaded: number;
  /** 0 if the server does not say. */
  total: number;
}

const CONTEXT_TOKENS = 4096;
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
  const contextTokens = Math.min(CONTEXT_TOKENS, wllama.getModelMetadata().hparams.nCtxTrain);
  return {
    contextTokens,
    threads: wllama.getNumThreads(),
    unload: exit,
    model: wllamaModel(wllama, signal, ({ message }) => providerWarning.set(message), contextTokens),
  };
}
