import { capIn, withinCap } from "./cap-settings.js";
import type { Draft } from "./draft.js";
import { httpModel, sets } from "./http.js";
import { type Adapter, apiBase, checkHttpOptions, endpoint, type HttpOptions } from "./options.js";
import { listOf } from "./payload.js";
import { describeGemini } from "./server-facts.js";

/** The API takes each name in camel case or snake case. */
const FORMAT_FIELDS = /^response_?(mime_?type|(json_?)?schema|format)$/i;

/** A whole response and an event of a stream have the same shape. */
interface Payload {
  candidates?: { content?: { parts?: { text?: string; thought?: boolean }[] }; finishReason?: string }[];
  promptFeedback?: { blockReason?: string };
  usageMetadata?: { promptTokenCount?: number; candidatesTokenCount?: number; thoughtsTokenCount?: number };
}

function read({ candidates, promptFeedback, usageMetadata: usage }: Payload, draft: Draft): void {
  const [candidate] = listOf(candidates);
  for (const part of listOf(candidate?.content?.parts)) if (!part.thought) draft.write(part.text);
  draft.end(promptFeedback?.blockReason ? "refusal" : candidate?.finishReason);
  draft.count("promptTokens", usage?.promptTokenCount);
  draft.count("completionTokens", usage?.candidatesTokenCount, usage?.thoughtsTokenCount);
}

/** A model behind Google's Gemini API. */
export function gemini(options: HttpOptions): Adapter {
  checkHttpOptions(options);
  const { system, temperature, stream = true } = options;
  const { generationConfig: camelCase, generation_config: snakeCase, ...extraBody } = options.extraBody ?? {};
  const generationConfig = { ...Object(snakeCase), ...Object(camelCase) };
  const model = encodeURIComponent(options.model.replace(/^models\//, ""));
  const baseURL = options.baseURL ?? "https://generativelanguage.googleapis.com/v1beta";
  const path = `/models/${model}:${stream ? "streamGenerateContent" : "generateContent"}`;
  const url = endpoint(baseURL, path);
  if (stream) url.searchParams.set("alt", "sse");
  return httpModel(
    {
      baseURL: apiBase(baseURL, path),
      url,
      headers: (apiKey) => ({ "x-goog-api-key": apiKey }),
      body: ({ prompt, maxTokens, schema }) => ({
        contents: [{ role: "user", parts: [{ text: prompt }] }],
        ...(system && { systemInstruction: { parts: [{ text: system }] } }),
        ...extraBody,
        generationConfig: {
          temperature,
          ...withinCap(generationConfig, maxTokens),
          ...(maxTokens && { maxOutputTokens: maxTokens, max_output_tokens: undefined }),
          ...(schema && { responseMimeType: "application/json", responseJsonSchema: schema }),
        },
      }),
      own: { cap: capIn(generationConfig) },
      hasOwnFormat: sets(generationConfig, FORMAT_FIELDS),
      read,
      describe: describeGemini,
    },
    options,
  );
}
