// Where each kind of server tells its limits. A server is known by its answers, whatever its host and port.
import type { ModelLimits } from "../types.js";
import { contextAfterLoading, contextAmong, loadedModels } from "./ollama.js";
import { firstCount, listOf } from "./payload.js";
import type { Probe } from "./probe.js";
import { providers } from "./providers.js";

export interface ServerFacts extends ModelLimits {
  /** Set for the servers that may drop a part of the prompt and still answer. */
  kind?: "ollama" | "llama-server" | "lm-studio";
  /** Requests that run at the same time take their tokens from the one context. */
  sharesContext?: boolean;
}

/** `load` allows the server to be asked to load the model. */
export type Describe = (probe: Probe, load: boolean) => Promise<ServerFacts>;

/** Groq's free plan allows about this many tokens in a minute, and its list of models does not tell the plan. */
const GROQ_REQUEST_TOKENS = 8192;
/** Its default slots share the context, and those of `--parallel` have one each. It tells only their number. */
const LLAMA_DEFAULT_SLOTS = 4;

interface ListedModel {
  id?: string;
  owned_by?: string;
  /** OpenRouter. */
  top_provider?: { context_length?: number; max_completion_tokens?: number };
  context_length?: number;
  /** Groq. */
  context_window?: number;
  max_completion_tokens?: number;
  /** vLLM. */
  max_model_len?: number;
  /** llama-server. */
  meta?: { n_ctx?: number };
}

interface LlamaProps {
  default_generation_settings: { n_ctx?: number; params?: { n_predict?: number } };
  total_slots: number;
}

interface LmStudioModel {
  key?: string;
  loaded_instances?: { id?: string; config?: { context_length?: number } }[];
}

/** Whether this is the address of a hosted service, which is none of the local servers. */
export function isHosted({ origin }: URL): boolean {
  return providers.some(({ needsKey, baseURL }) => needsKey && new URL(baseURL).origin === origin);
}

async function llamaServer(probe: Probe): Promise<ServerFacts | undefined> {
  const { json } = await probe.native<LlamaProps>("/props");
  const settings = json?.default_generation_settings;
  const contextTokens = firstCount(settings?.n_ctx);
  if (!contextTokens) return undefined;
  const sharesContext = json?.total_slots === LLAMA_DEFAULT_SLOTS;
  return { kind: "llama-server", contextTokens, replyTokens: firstCount(settings?.params?.n_predict), sharesContext };
}

async function ollama(probe: Probe, load: boolean): Promise<ServerFacts | undefined> {
  const loaded = await loadedModels(probe);
  if (!loaded) return undefined;
  return { kind: "ollama", contextTokens: load ? await contextAfterLoading(probe) : contextAmong(loaded, probe.model) };
}

/** A model's `max_context_length` is no guide: it is usually loaded with far less. */
async function lmStudio(probe: Probe): Promise<ServerFacts | undefined> {
  const { json } = await probe.native<{ models: LmStudioModel[] }>("/api/v1/models");
  const models = listOf(json?.models).filter((each) => Array.isArray(each.loaded_instances));
  if (models.length === 0) return undefined;
  const instance =
    models.flatMap((each) => listOf(each.loaded_instances)).find(({ id }) => id === probe.model) ??
    listOf(models.find(({ key }) => key === probe.model)?.loaded_instances)[0];
  return { kind: "lm-studio", contextTokens: firstCount(instance?.config?.context_length) };
}

/** By `owned_by` in the list of models. Ollama gives another owner for a model that is not from its library. */
const LOCAL_SERVERS = new Map([
  ["llamacpp", llamaServer],
  ["library", ollama],
  ["organization_owner", lmStudio],
]);

function entryFor(model: string, list: ListedModel[]): ListedModel | undefined {
  // OpenRouter's suffixes, such as ":nitro", are not listed. llama-server takes any name for its one model.
  const names = [model, `${model}:latest`, model.replace(/:\w+$/, "")];
  const named = names.map((name) => list.find(({ id }) => id === name)).find(Boolean);
  return named ?? (list.length === 1 && list[0].owned_by === "llamacpp" ? list[0] : undefined);
}

export const describeOpenAIStyle: Describe = async (probe, load) => {
  const { json, timedOut } = await probe.api<{ data: ListedModel[] }>("/models");
  if (timedOut) return {};
  const entry = entryFor(probe.model, listOf(json?.data)) ?? {};
  const { top_provider: top, context_length, context_window, max_model_len, meta } = entry;
  const listed = {
    contextTokens: firstCount(top?.context_length, context_length, context_window, max_model_len, meta?.n_ctx),
    replyTokens: firstCount(top?.max_completion_tokens, entry.max_completion_tokens),
  };
  if (probe.baseURL.hostname === "api.groq.com" && listed.contextTokens) {
    listed.contextTokens = Math.min(listed.contextTokens, GROQ_REQUEST_TOKENS);
  }
  const owner = LOCAL_SERVERS.get(entry.owned_by ?? "");
  if (isHosted(probe.baseURL) || (listed.contextTokens && !owner && !meta)) return listed;
  const candidates = owner ? [owner] : [...LOCAL_SERVERS.values()];
  return (await Promise.all(candidates.map((describe) => describe(probe, load)))).find(Boolean) ?? listed;
};

export const describeAnthropic: Describe = async (probe, load) => {
  const path = `/models/${encodeURIComponent(probe.model)}`;
  const { json, timedOut } = await probe.api<{ max_input_tokens: number; max_tokens: number }>(path);
  const facts = { contextTokens: firstCount(json?.max_input_tokens), replyTokens: firstCount(json?.max_tokens) };
  // The local servers speak Anthropic's API too.
  return facts.contextTokens || timedOut || isHosted(probe.baseURL) ? facts : describeOpenAIStyle(probe, load);
};

export const describeGemini: Describe = async (probe) => {
  const path = `/models/${encodeURIComponent(probe.model.replace(/^models\//, ""))}`;
  const { json } = await probe.api<{ inputTokenLimit: number; outputTokenLimit: number }>(path);
  return { contextTokens: firstCount(json?.inputTokenLimit), replyTokens: firstCount(json?.outputTokenLimit) };
};
