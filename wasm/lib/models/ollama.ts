// Ollama's own API, which tells what its OpenAI-style one does not.
import { firstCount, listOf } from "./payload.js";
import type { Probe } from "./probe.js";

/** Reading a large model from disk takes this long, and the first prompt would have to wait for it too. */
const LOAD_TIMEOUT_MS = 120_000;
/** The question waits in Ollama's queue like any prompt. */
const FIT_TIMEOUT_MS = 300_000;

interface LoadedModel {
  name?: string;
  model?: string;
  context_length?: number;
}

const tagged = (name: unknown): string => `${name}`.toLowerCase().replace(/^[^:]*$/, "$&:latest");

/** `undefined` if the server is not Ollama. */
export async function loadedModels(probe: Probe): Promise<LoadedModel[] | undefined> {
  const { json } = await probe.native<{ models: LoadedModel[] }>("/api/ps");
  return Array.isArray(json?.models) ? listOf(json.models) : undefined;
}

export function contextAmong(loaded: LoadedModel[] | undefined, model: string): number | undefined {
  return firstCount(loaded?.find((each) => tagged(each.model ?? each.name) === tagged(model))?.context_length);
}

/** A model that is in memory already is loaded too: another program may have given it another context. */
export async function contextAfterLoading(probe: Probe): Promise<number | undefined> {
  const { model } = probe;
  // Ollama passes every request for such a model on to its paid service.
  if (/[:-]cloud$/.test(model)) return undefined;
  // Without a prompt, nothing is generated.
  const { status } = await probe.native("/api/generate", { model, stream: false }, LOAD_TIMEOUT_MS);
  const loaded = await loadedModels(probe);
  // A copy of a model is listed under the name by which its weights were first loaded.
  const only = status === 200 && loaded?.length === 1 ? loaded[0] : undefined;
  return contextAmong(loaded, model) ?? firstCount(only?.context_length);
}

/** Sends a prompt again, for one token, where Ollama refuses what it would have to cut. */
export async function promptFits(probe: Probe, prompt: string, system?: string): Promise<boolean | undefined> {
  const messages = [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }];
  const body = { model: probe.model, messages, stream: false, truncate: false, options: { num_predict: 1 } };
  const { status, json } = await probe.native<{ done: boolean; error: unknown }>("/api/chat", body, FIT_TIMEOUT_MS);
  if (json?.done) return true;
  return status === 400 && /context/i.test(JSON.stringify(json)) ? false : undefined;
}
