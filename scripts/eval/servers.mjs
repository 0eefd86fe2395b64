import { openAICompatible } from "thoughtgraph/models";
import { Failure } from "../lib/process.mjs";
import { patientFetch } from "./patient-fetch.mjs";

/** @typedef {import("./recorded-source.mjs").Server} Server */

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
