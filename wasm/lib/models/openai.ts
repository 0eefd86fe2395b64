import { embeddedFailure } from "./classify.js";
import type { Draft } from "./draft.js";
import { httpModel, listOf, sets } from "./http.js";
import { type Adapter, checkHttpOptions, endpoint, type HttpOptions } from "./options.js";

export interface OpenAICompatibleOptions extends HttpOptions {
  /** Up to and without `/chat/completions`, such as `http://localhost:11434/v1`. */
  baseURL: string;
}

/** OpenAI's, llama.cpp's and vLLM's. Servers refuse a request that has two of them. */
const FORMAT_FIELDS = /^(response_format|grammar|json_schema|structured_outputs|guided_(json|regex|choice|grammar))$/;

/** `reasoning` and `reasoning_content` are not the answer, so they are not read. */
interface Message {
  content?: string | { type?: string; text?: string }[] | null;
  refusal?: string | null;
}

interface Usage {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  cost?: number;
}

interface Completion {
  choices?: { index?: number; message?: Message; delta?: Message; finish_reason?: string | null; error?: unknown }[];
  usage?: Usage | null;
  x_groq?: { usage?: Usage; error?: unknown };
}

function read({ choices, usage: ownUsage, x_groq }: Completion, draft: Draft): void {
  const choice = listOf(choices).find(({ index }) => !index);
  const error = choice?.error ?? x_groq?.error;
  if (error) throw embeddedFailure(error);

  const { content, refusal } = choice?.delta ?? choice?.message ?? {};
  draft.write(content);
  for (const part of listOf(content)) if (part.type === "text") draft.write(part.text);
  draft.write(refusal);
  if (refusal) draft.end("refusal");
  if (draft.ending !== "refused") draft.end(choice?.finish_reason);

  const usage = ownUsage ?? x_groq?.usage ?? {};
  // Some servers leave reasoning out of completion_tokens, but not out of the total.
  const uncounted = Number(usage.total_tokens) - Number(usage.prompt_tokens) - Number(usage.completion_tokens);
  draft.count("promptTokens", usage.prompt_tokens);
  draft.count("completionTokens", usage.completion_tokens, uncounted);
  draft.count("cost", usage.cost);
}

/** A model behind an OpenAI-style chat completions endpoint. */
export function openAICompatible(options: OpenAICompatibleOptions): Adapter {
  checkHttpOptions(options);
  const { model, system, temperature, extraBody } = options;
  const url = endpoint(options.baseURL, "/chat/completions");
  // Local servers may ignore the newer name in silence, whereas those that want it say so.
  let capName = url.hostname === "api.openai.com" ? "max_completion_tokens" : "max_tokens";
  let stream = options.stream ?? true;
  let asksForUsage = true;

  function adapt(complaint: string, sent: Record<string, unknown>): boolean {
    const rejects = (field: string): boolean => Boolean(sent[field]) && new RegExp(`\\b${field}\\b`).test(complaint);
    const isUnknown = /unsupported|not supported|unrecognized|unknown|not permitted|not allowed|instead/i.test(
      complaint,
    );
    if (rejects("stream_options")) asksForUsage = false;
    else if (isUnknown && rejects("max_tokens")) capName = "max_completion_tokens";
    else if (isUnknown && rejects("max_completion_tokens")) capName = "max_tokens";
    else if (rejects("stream") && (isUnknown || /verified to stream/.test(complaint))) stream = false;
    else return false;
    return true;
  }

  return httpModel(
    {
      url,
      headers: (apiKey) => ({ authorization: apiKey && `Bearer ${apiKey}` }),
      body: ({ prompt, maxTokens, schema }) => ({
        model,
        messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
        temperature,
        ...(stream && { stream, ...(asksForUsage && { stream_options: { include_usage: true } }) }),
        ...extraBody,
        ...(maxTokens && { [capName]: maxTokens }),
        ...(schema && {
          response_format: { type: "json_schema", json_schema: { name: "reply", schema, strict: true } },
        }),
      }),
      hasOwnFormat: sets(extraBody, FORMAT_FIELDS),
      read,
      adapt,
    },
    options,
  );
}
