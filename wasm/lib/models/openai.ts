import { bodyWithinCap, capIn, thinkingIn } from "./cap-settings.js";
import { embeddedFailure } from "./classify.js";
import type { Draft } from "./draft.js";
import { type Dialect, httpModel, sets } from "./http.js";
import { type Adapter, apiBase, checkHttpOptions, endpoint, type HttpOptions } from "./options.js";
import { listOf } from "./payload.js";
import { describeOpenAIStyle } from "./server-facts.js";
import type { Attempt } from "./transport.js";

export interface OpenAICompatibleOptions extends HttpOptions {
  /** Up to and without `/chat/completions`, such as `http://localhost:11434/v1`. */
  baseURL: string;
}

/** OpenAI's, llama.cpp's and vLLM's. Servers refuse a request that has two of them. */
const FORMAT_FIELDS = /^(response_format|grammar|json_schema|structured_outputs|guided_(json|regex|choice|grammar))$/;

/** Otherwise OpenRouter removes the middle of a prompt that is too long for a small model, and answers. */
const NO_COMPRESSION = { plugins: [{ id: "context-compression", enabled: false }] };

/** `reasoning` and `reasoning_content` are not the answer, so they are not read. */
interface Message {
  content?: string | { type?: string; text?: string }[] | null;
  refusal?: string | null;
}

interface Usage {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cache_write_tokens?: number } | null;
  cost?: number;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null } | null;
}

interface Completion {
  choices?: { index?: number; message?: Message; delta?: Message; finish_reason?: string | null; error?: unknown }[];
  usage?: Usage | null;
  system_fingerprint?: string;
  x_groq?: { usage?: Usage; error?: unknown };
}

/**
 * With the user's own provider key, OpenRouter's `cost` is only its fee, and the provider bills the upstream cost.
 * Otherwise the upstream cost is a part of `cost`, and so no larger.
 */
function costsIn({ cost, cost_details, is_byok }: Usage): unknown[] {
  const upstream = cost_details?.upstream_inference_cost;
  if (!(is_byok ?? Number(upstream) > (cost ?? 0))) return [cost];
  // The fee alone would pass for the whole cost.
  return upstream ? [cost, upstream] : [];
}

function read({ choices, usage: ownUsage, system_fingerprint, x_groq }: Completion, draft: Draft): void {
  draft.fromOllama ||= system_fingerprint === "fp_ollama";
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
  draft.count("cacheWriteTokens", usage.prompt_tokens_details?.cache_write_tokens || undefined);
  draft.count("cost", ...costsIn(usage));
}

/** A model behind an OpenAI-style chat completions endpoint. */
export function openAICompatible(options: OpenAICompatibleOptions): Adapter {
  return httpModel(openAIDialect(options), options);
}

/** @internal */
export function openAIDialect(options: OpenAICompatibleOptions): Dialect<Completion> {
  checkHttpOptions(options);
  const { model, system, temperature, extraBody } = options;
  const url = endpoint(options.baseURL, "/chat/completions");
  // Local servers may ignore the newer name in silence, whereas those that want it say so.
  let capName = url.hostname === "api.openai.com" ? "max_completion_tokens" : "max_tokens";
  let stream = options.stream ?? true;
  let asksForUsage = true;
  let refusedCapName: string | undefined;
  const ownCap = capIn(extraBody);
  const mayCompress = url.hostname === "openrouter.ai" && !sets(extraBody, /^(plugins|transforms)$/);

  function renameCap(from: string, to: string): void {
    [refusedCapName, capName] = [from, to];
  }

  /** `extraBody` and the cap. The user's name for the cap may be one that the server ignores, which a budget cannot risk. */
  function capped({ maxTokens, hasBudget }: Pick<Attempt, "maxTokens" | "hasBudget">): Record<string, unknown> {
    const body = bodyWithinCap(extraBody, maxTokens);
    if (refusedCapName) delete body[refusedCapName];
    if (maxTokens && (hasBudget || refusedCapName || maxTokens !== ownCap)) body[capName] = maxTokens;
    return body;
  }

  function adapt(complaint: string, sent: Record<string, unknown>): boolean {
    const rejects = (field: string): boolean => Boolean(sent[field]) && new RegExp(`\\b${field}\\b`).test(complaint);
    const isUnknown = /unsupported|not supported|unrecognized|unknown|not permitted|not allowed|instead/i.test(
      complaint,
    );
    if (rejects("stream_options")) asksForUsage = false;
    else if (isUnknown && rejects("max_tokens")) renameCap("max_tokens", "max_completion_tokens");
    else if (isUnknown && rejects("max_completion_tokens")) renameCap("max_completion_tokens", "max_tokens");
    else if (rejects("stream") && (isUnknown || /verified to stream/.test(complaint))) stream = false;
    else return false;
    return true;
  }

  return {
    baseURL: apiBase(options.baseURL, "/chat/completions"),
    url,
    headers: (apiKey) => ({ authorization: apiKey && `Bearer ${apiKey}` }),
    body: ({ prompt, schema, ...request }) => ({
      model,
      messages: [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }],
      temperature,
      ...(stream && { stream, ...(asksForUsage && { stream_options: { include_usage: true } }) }),
      ...(mayCompress && NO_COMPRESSION),
      ...capped(request),
      ...(schema && {
        response_format: { type: "json_schema", json_schema: { name: "reply", schema, strict: true } },
      }),
    }),
    own: { cap: ownCap, thinking: thinkingIn(extraBody) },
    hasOwnFormat: sets(extraBody, FORMAT_FIELDS),
    read,
    describe: describeOpenAIStyle,
    adapt,
  };
}
