// From --model provider/name to a model. Keys come only from the environment, since other users can see a flag.
import type { Model } from "thoughtgraph";
import { anthropic, type BatchOptions, gemini, openAICompatible, type Provider, providers } from "thoughtgraph/models";
import { simulatedModel } from "thoughtgraph/testing";
import { UsageError } from "./exit.js";
import type { Flags } from "./flags.js";
import { inCommandWords, say } from "./messages.js";
import { patientFetch } from "./patient-fetch.js";

export const SIMULATED = "simulated";

const ADAPTERS = { openAICompatible, anthropic, gemini };
const KEY_VARIABLES: Record<string, string[]> = {
  openai: ["OPENAI_API_KEY"],
  anthropic: ["ANTHROPIC_API_KEY"],
  gemini: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  openrouter: ["OPENROUTER_API_KEY"],
  groq: ["GROQ_API_KEY"],
  deepseek: ["DEEPSEEK_API_KEY"],
  "llama-server": ["LLAMA_API_KEY"],
  vllm: ["VLLM_API_KEY"],
  "lm-studio": ["LM_API_TOKEN"],
};
/** These answer few requests at once, so more would only wait there, and make Ctrl+C slow. */
const FEW_AT_ONCE: Record<string, number> = { ollama: 1, "lm-studio": 1, "llama-server": 2 };
/** A model on a processor can be silent for a long time while it reads a prompt. */
const LOCAL_SERVER = { fetch: patientFetch, idleTimeoutMs: 30 * 60_000, timeoutMs: 120 * 60_000 };

const HOW_TO_NAME = `Name a model as --model provider/name:
  --model ollama/qwen3             one that Ollama runs on this machine
  --model openai/gpt-5-mini        with the key in OPENAI_API_KEY
  --model simulated                to try the command with no model at all
The providers are ${providers.map(({ name }) => name).join(", ")}.
For any other OpenAI-style server, use openai/NAME with --base-url.`;

export const noModelError = (): UsageError => new UsageError(`There is no model to ask. ${HOW_TO_NAME}`);

export interface ModelName {
  provider: Provider;
  options: BatchOptions & { baseURL: string };
}

/** OLLAMA_HOST may lack its scheme and its port. */
function ollamaAddress(): string | undefined {
  const host = process.env.OLLAMA_HOST?.replace(/\/+$/, "");
  if (!host) return undefined;
  return host.includes("://") ? `${host}/v1` : `http://${host}${/:\d+$/.test(host) ? "" : ":11434"}/v1`;
}

export function modelNamed(written: string | undefined, baseURL: string | undefined, flags: Flags): ModelName {
  if (!written) throw noModelError();
  const [name, ...rest] = written.split("/");
  const provider = providers.find((each) => each.name === name);
  const model = rest.join("/");
  if (!provider || !model) throw new UsageError(`"${written}" names no provider and model. ${HOW_TO_NAME}`);
  const { temperature, maxTokens, schemas } = flags;
  const usual = (name === "ollama" && ollamaAddress()) || provider.baseURL;
  return { provider, options: { model, baseURL: baseURL ?? usual, temperature, maxTokens, schemas } };
}

function modelOf(written: string | undefined, baseURL: string | undefined, flags: Flags): Model {
  // Some jobs ask nothing, such as counting given keywords.
  if (!written) return () => Promise.reject(noModelError());
  if (written === SIMULATED) return simulatedModel();
  const { provider, options } = modelNamed(written, baseURL, flags);
  const variables = KEY_VARIABLES[provider.name] ?? [];
  const apiKey = variables.map((variable) => process.env[variable]).find(Boolean);
  if (provider.needsKey && !apiKey && !baseURL)
    throw new UsageError(`${provider.label} needs a key. Put it in the environment variable ${variables[0]}.`);
  const warned = new Set<string>();
  return ADAPTERS[provider.adapter]({
    ...options,
    ...(!provider.needsKey && LOCAL_SERVER),
    apiKey,
    onWarning({ code, message }) {
      if (warned.size < warned.add(code).size) say(`warning: ${inCommandWords(message)}`);
    },
  });
}

export interface Models {
  model: Model;
  judge?: Model;
  concurrency?: number;
}

export function modelsOf(flags: Flags): Models {
  const [provider, judgesProvider] = [flags.model, flags.judge].map((name) => name?.split("/")[0] ?? "");
  const judgesURL = flags.judgeBaseUrl ?? (provider === judgesProvider ? flags.baseUrl : undefined);
  return {
    model: modelOf(flags.model, flags.baseUrl, flags),
    judge: flags.judge === undefined ? undefined : modelOf(flags.judge, judgesURL, flags),
    concurrency: flags.concurrency ?? FEW_AT_ONCE[provider],
  };
}

export const isSimulated = ({ model, judge }: Flags): boolean => [model, judge].includes(SIMULATED);
