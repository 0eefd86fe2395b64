import type { JsonSchema } from "../types.js";
import { bodyWithinCap, capIn, thinkingIn } from "./cap-settings.js";
import type { Draft } from "./draft.js";
import { type Dialect, httpModel, sets } from "./http.js";
import { type Adapter, apiBase, checkHttpOptions, endpoint, type HttpOptions } from "./options.js";
import { listOf } from "./payload.js";
import { describeAnthropic } from "./server-facts.js";

/** The API requires a cap. This one leaves room for thinking, and is lowered for a model that allows less. */
const DEFAULT_MAX_TOKENS = 16_384;

interface Block {
  type?: string;
  text?: string;
  stop_reason?: string | null;
}

/** A whole message, or an event of a stream. */
interface Payload {
  type?: string;
  message?: Payload;
  content?: Block[];
  content_block?: Block;
  delta?: Block;
  stop_reason?: string | null;
  usage?: {
    input_tokens?: number | null;
    cache_creation_input_tokens?: number | null;
    cache_read_input_tokens?: number | null;
    output_tokens?: number;
  };
}

function read(payload: Payload, draft: Draft): void {
  const { content, content_block, delta, stop_reason, usage } = payload.message ?? payload;
  for (const block of [...listOf(content), content_block, delta]) {
    if (block?.type === "text" || block?.type === "text_delta") draft.write(block.text);
  }
  draft.end(stop_reason ?? delta?.stop_reason);
  if (usage) {
    const before = draft.usage.promptTokens ?? 0;
    draft.count("promptTokens", usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens);
    // The last event may repeat only some of the three.
    if (before > (draft.usage.promptTokens ?? 0)) draft.count("promptTokens", before);
    draft.count("cacheWriteTokens", usage.cache_creation_input_tokens || undefined);
    draft.count("completionTokens", usage.output_tokens);
  }
  if (payload.type === "message_stop") draft.closed = true;
}

/** The API refuses an enum whose type is a list, as a nullable one's is. The enum alone allows the same values. */
function formatOf(schema: JsonSchema): object {
  const json = JSON.stringify(schema, (_key, node) =>
    Array.isArray(node?.enum) && Array.isArray(node.type) ? { ...node, type: undefined } : node,
  );
  return { type: "json_schema", schema: JSON.parse(json) };
}

/** A model behind Anthropic's Messages API. */
export function anthropic(options: HttpOptions): Adapter {
  return httpModel(anthropicDialect(options), options);
}

/** @internal */
export function anthropicDialect(options: HttpOptions): Dialect<Payload> {
  checkHttpOptions(options);
  const { model, system, temperature, stream = true, extraBody } = options;
  const outputConfig = extraBody?.output_config as object | undefined;
  const baseURL = options.baseURL ?? "https://api.anthropic.com/v1";
  const cap = capIn(extraBody) ?? options.maxTokens ?? DEFAULT_MAX_TOKENS;
  return {
    baseURL: apiBase(baseURL, "/messages"),
    url: endpoint(baseURL, "/messages"),
    headers: (apiKey) => ({
      "x-api-key": apiKey,
      // Later versions refuse `temperature` for every model.
      "anthropic-version": "2023-06-01",
      "anthropic-dangerous-direct-browser-access": "true",
    }),
    body: ({ prompt, maxTokens, schema }) => ({
      model,
      system,
      messages: [{ role: "user", content: prompt }],
      temperature,
      stream,
      ...bodyWithinCap(extraBody, maxTokens),
      max_tokens: maxTokens,
      ...(schema && { output_config: { ...outputConfig, format: formatOf(schema) } }),
    }),
    own: { cap, thinking: thinkingIn(extraBody) },
    hasOwnFormat: sets(outputConfig, /^format$/) || sets(extraBody, /^output_format$/),
    read,
    describe: describeAnthropic,
  };
}
