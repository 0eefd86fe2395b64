import { availableParallelism } from "node:os";
import { openAICompatible } from "thoughtgraph/models";
import { patientFetch } from "../../dist/bin/patient-fetch.js";
import { ensureGguf, smolLM2 } from "../lib/live-model.mjs";
import { startOllama } from "../lib/live-ollama.mjs";
import { Failure } from "../lib/process.mjs";

/** @typedef {import("./recorded-source.mjs").Server} Server */

export const defaultModel = "smollm2-1.7b";

const slowestTokensPerSecond = 3;
/** What `auto` fits its prompts into unless it is told otherwise. */
const contextTokens = 8192;

/** @param {number} tokens */
const timeFor = (tokens) => Math.min(Math.ceil((tokens / slowestTokensPerSecond) * 1000), 2 ** 31 - 1);

/**
 * An OpenAI-style server that is already running.
 * @param {{ url: string, name: string, maxTokens: number, apiKey?: string }} options
 * @returns {Server}
 */
export function serverAt({ url, name, maxTokens, apiKey }) {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw new Failure("--url must start with http:// or https://.");
  const { hostname, origin } = new URL(url);
  const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  const model = openAICompatible({
    baseURL: url,
    model: name,
    apiKey,
    temperature: 0,
    timeoutMs: timeFor(contextTokens + maxTokens),
    // A server is silent while it reads the prompt.
    ...(local && { idleTimeoutMs: timeFor(contextTokens), fetch: patientFetch, maxRetries: 2 }),
  });
  return { name, place: `at ${origin}`, model, concurrency: local ? 1 : 8 };
}

/**
 * The default model. Nothing is installed, fetched or started until it is asked for a reply.
 * @param {number} maxTokens
 * @returns {Server}
 */
export function ownServer(maxTokens) {
  const threads = threadCount();
  /** @type {Promise<Server["model"]> | undefined} */
  let started;
  /** @type {(() => Promise<void>) | undefined} */
  let stop;

  async function start() {
    const gguf = await ensureGguf(smolLM2["1.7B"], "give --url and --model");
    const ollama = await startOllama({ gguf, threads, contextTokens });
    stop = ollama.stop;
    return serverAt({ url: ollama.baseURL, name: ollama.model, maxTokens }).model;
  }

  return {
    name: defaultModel,
    place: `(${smolLM2["1.7B"].name}, 8 bits, in Ollama)`,
    async model(request) {
      started ??= start();
      return (await started)(request);
    },
    concurrency: 1,
    close: () => stop?.(),
  };
}

function threadCount() {
  const given = process.env.THOUGHTGRAPH_THREADS || `${availableParallelism()}`;
  if (!/^[1-9]\d*$/.test(given)) throw new Failure(`THOUGHTGRAPH_THREADS must be 1 or more, not "${given}".`);
  return Number(given);
}
