import type { Draft } from "./draft.js";
import { httpModel, listOf, sets } from "./http.js";
import { type Adapter, checkHttpOptions, endpoint, type HttpOptions } from "./options.js";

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
  const { system, temperature, stream = true, extraBody } = options;
  const generationConfig = extraBody?.generationConfig as object | undefined;
  const model = encodeURIComponent(options.model.replace(/^models\//, ""));
  const url = endpoint(
    options.baseURL ?? "https://generativelanguage.googleapis.com/v1beta",
    `/models/${model}:${stream ? "streamGenerateContent" : "generateContent"}`,
  );
  if (stream) url.searchParams.set("alt", "sse");
  return httpModel(
    {
      url,
      headers: (apiKey) => ({ "x-goog-api-key": apiKey }),
      body: ({ prompt, maxTokens, schema }) => ({
        contents: [{ role: "user", parts: [{ text: prompt }] }],
        ...(system && { systemInstruction: { parts: [{ text: system }] } }),
        ...extraBody,
        generationConfig: {
          temperature,
          ...generationConfig,
          ...(maxTokens && { maxOutputTokens: maxTokens }),
          ...(schema && { responseMimeType: "application/json", responseJsonSchema: schema }),
        },
      }),
      hasOwnFormat: sets(generationConfig, FORMAT_FIELDS),
      read,
    },
    options,
  );
}
