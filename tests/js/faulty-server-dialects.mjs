// The server's side of the three APIs.
import { anthropic, gemini, openAICompatible } from "thoughtgraph/models";

export const event = (data, name) => `${name ? `event: ${name}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
const typed = (data) => event(data, data.type);
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

// Each reply has some reasoning, and costs 11 prompt tokens and 7 completion tokens.
// `events` gives the reasoning, two halves of the text, the finish reason, and what follows that.
export const usage = { promptTokens: 11, completionTokens: 7 };
const openAIUsage = { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 };
const anthropicInput = { input_tokens: 5, cache_creation_input_tokens: 2, cache_read_input_tokens: 4 };
const usageMetadata = { promptTokenCount: 11, candidatesTokenCount: 4, thoughtsTokenCount: 3 };
const thought = { text: "Hmm [0]", thought: true };

export const dialects = {
  openai: {
    adapter: openAICompatible,
    usage,
    reasons: { truncated: ["length"], refused: ["content_filter"] },
    promptOf: (body) => body.messages.at(-1).content,
    capOf: (body) => body.max_tokens ?? body.max_completion_tokens,
    schemaOf: (body) => body.response_format?.json_schema?.schema,
    whole: (content, finish_reason = "stop") => ({
      choices: [{ index: 0, message: { content, reasoning: "Hmm [0]" }, finish_reason }],
      usage: openAIUsage,
    }),
    events: (text, finish_reason = "stop") => [
      `\n: keep-alive\n\n${event({ choices: [{ index: 0, delta: { content: null, reasoning_content: "Hmm [0]" } }] })}`,
      ...halves(text).map((content) => event({ choices: [{ index: 0, delta: { content }, finish_reason: null }] })),
      event({ choices: [{ index: 0, delta: {}, finish_reason }] }),
      `${event({ choices: [], usage: openAIUsage })}data: [DONE]\n\n`,
    ],
    errorEvent: event({ error: { message: "Overloaded", type: "server_error", code: null } }),
  },
  anthropic: {
    adapter: anthropic,
    usage: { ...usage, cacheWriteTokens: 2 },
    reasons: { truncated: ["max_tokens", "model_context_window_exceeded"], refused: ["refusal"] },
    promptOf: (body) => body.messages.at(-1).content,
    capOf: (body) => body.max_tokens,
    schemaOf: (body) => body.output_config?.format?.schema,
    whole: (text, stop_reason = "end_turn") => ({
      type: "message",
      content: [
        { type: "thinking", thinking: "Hmm [0]", signature: "" },
        { type: "text", text },
      ],
      stop_reason,
      usage: { ...anthropicInput, output_tokens: 7 },
    }),
    events: (text, stop_reason = "end_turn") => [
      [
        { type: "message_start", message: { content: [], usage: { ...anthropicInput, output_tokens: 1 } } },
        { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
        { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "Hmm [0]" } },
        { type: "content_block_stop", index: 0 },
        { type: "ping" },
        { type: "content_block_start", index: 1, content_block: { type: "text", text: "" } },
      ]
        .map(typed)
        .join(""),
      ...halves(text).map((text) =>
        typed({ type: "content_block_delta", index: 1, delta: { type: "text_delta", text } }),
      ),
      typed({ type: "message_delta", delta: { stop_reason }, usage: { input_tokens: 5, output_tokens: 7 } }),
      typed({ type: "message_stop" }),
    ],
    errorEvent: typed({ type: "error", error: { type: "overloaded_error", message: "Overloaded" } }),
  },
  gemini: {
    adapter: gemini,
    usage,
    reasons: {
      truncated: ["MAX_TOKENS"],
      refused: ["SAFETY", "RECITATION", "PROHIBITED_CONTENT", "MODEL_ARMOR", "IMAGE_SAFETY"],
    },
    promptOf: (body) => body.contents.at(-1).parts[0].text,
    capOf: (body) => body.generationConfig.maxOutputTokens,
    schemaOf: (body) => body.generationConfig.responseJsonSchema,
    whole: (text, finishReason = "STOP") => ({
      candidates: [{ content: { parts: [thought, { text }] }, finishReason }],
      usageMetadata,
    }),
    events: (text, finishReason = "STOP") => [
      event({ candidates: [{ content: { parts: [thought] } }] }),
      ...halves(text).map((text) => event({ candidates: [{ content: { parts: [{ text }] } }] })),
      event({ candidates: [{ content: {}, finishReason }], usageMetadata }),
      "",
    ],
    errorEvent: event({ error: { code: 503, message: "Overloaded", status: "UNAVAILABLE" } }),
  },
};
