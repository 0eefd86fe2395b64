// The state of the model inside the browser. The runtime itself is in wllama.ts, which loads on demand.
import { messageOf } from "../../../common/attempt";
import { Observable } from "../observable";
import { localServerCode, type ModelChoice } from "./source";
import type { LoadedModel, Progress } from "./wllama";

export type BrowserModel =
  | { phase: "idle"; error?: string }
  | ({ phase: "downloading"; name: string } & Progress)
  | { phase: "starting"; name: string }
  | ({ phase: "ready"; name: string } & LoadedModel);

export const browserModel = new Observable<BrowserModel>({ phase: "idle" });
let loading: AbortController | undefined;

/** Cancels a download or a start, or frees the model that is loaded. */
export function unloadBrowserModel(): void {
  const state = browserModel.get();
  loading?.abort();
  if (state.phase === "ready") void state.unload();
  browserModel.set({ phase: "idle" });
}

/** `source` is a URL, or the parts of a local model. */
export async function loadBrowserModel(name: string, source: string | File[]): Promise<void> {
  unloadBrowserModel();
  loading = new AbortController();
  const { signal } = loading;
  const report = (state: BrowserModel) => signal.aborted || browserModel.set(state);
  const downloading = (progress: Progress) => report({ phase: "downloading", name, ...progress });
  try {
    if (typeof source === "string") downloading({ loaded: 0, total: 0 });
    else report({ phase: "starting", name });
    const { download, start } = await import("./wllama");
    const parts = typeof source === "string" ? await download(source, signal, downloading) : source;
    report({ phase: "starting", name });
    report({ phase: "ready", name, ...(await start(parts, signal)) });
  } catch (error) {
    report({ phase: "idle", error: messageOf(error) });
  }
}

export function browserChoice(state: BrowserModel): ModelChoice {
  const name = state.phase === "idle" ? undefined : state.name;
  const choice = {
    kind: "browser",
    label: name ?? "In-browser model",
    identity: JSON.stringify(["browser", name]),
    concurrency: 1,
    code: localServerCode(name ?? "your-model"),
  } as const;
  if (state.phase === "ready") return { ...choice, model: state.model, contextTokens: state.contextTokens };
  return { ...choice, whyNotReady: name ? "The model is still loading." : "Load a model first." };
}
