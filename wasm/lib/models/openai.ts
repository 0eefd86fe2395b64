import { invalidArgument, ThoughtGraphError } from "../error.js";
import type { ModelRequest, Reply } from "../types.js";

export interface OpenAICompatibleOptions {
  /** Up to and without `/chat/completions`, such as `http://localhost:11434/v1`. */
  baseURL: string;
  model: string;
  apiKey?: string;
}

interface Completion {
  choices?: { message?: { content?: string | null }; finish_reason?: string }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number };
}

/** A model behind an OpenAI-style chat completions endpoint. */
export function openAICompatible(options: OpenAICompatibleOptions): (request: ModelRequest) => Promise<Reply> {
  const { baseURL, model, apiKey } = options;
  if (!/^https?:\/\//.test(baseURL)) throw invalidArgument("baseURL must start with http:// or https://");
  const url = `${baseURL.replace(/\/+$/, "")}/chat/completions`;
  const failure = (message: string): ThoughtGraphError =>
    new ThoughtGraphError("provider_error", apiKey ? message.replaceAll(apiKey, "[key]") : message);

  return async ({ prompt, signal }) => {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: JSON.stringify({ model, messages: [{ role: "user", content: prompt }] }),
      signal: signal ?? null,
    }).catch((error) => {
      throw signal?.aborted ? error : failure(`${url} could not be reached. Is it running, and does it allow CORS?`);
    });
    if (!response.ok) throw failure(`${url} answered ${response.status}: ${await response.text()}`);
    const { choices, usage }: Completion = await response.json();
    if (!choices?.[0]) throw failure(`${url} answered without a completion`);
    return {
      text: choices[0].message?.content ?? "",
      truncated: choices[0].finish_reason === "length",
      ...(usage && {
        usage: { promptTokens: usage.prompt_tokens ?? 0, completionTokens: usage.completion_tokens ?? 0 },
      }),
    };
  };
}
