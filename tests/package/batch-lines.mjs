// Results as providers write them. tests/types checks these against the providers' own types.
import { completionOf } from "./shell.mjs";

export const openAIResults = {
  succeeded: (id, text, finish) => ({
    id: "batch_req_1",
    custom_id: id,
    response: { status_code: 200, request_id: "req_1", body: completionOf(text, finish) },
    error: null,
  }),
  errored: (id) => ({
    id: "batch_req_2",
    custom_id: id,
    response: {
      status_code: 500,
      request_id: "req_2",
      body: { error: { message: "Overloaded", type: "server_error" } },
    },
    error: null,
  }),
  expired: (id) => ({
    id: "batch_req_3",
    custom_id: id,
    response: null,
    error: { code: "batch_expired", message: "The request has expired." },
  }),
};

export const anthropicResults = {
  succeeded: (id, text, finish = "end_turn") => ({
    custom_id: id,
    result: {
      type: "succeeded",
      message: {
        id: "msg_1",
        type: "message",
        role: "assistant",
        model: "any",
        content: [{ type: "text", text, citations: null }],
        stop_reason: finish,
        stop_sequence: null,
        usage: { input_tokens: 100, output_tokens: 10, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 },
      },
    },
  }),
  errored: (id) => ({
    custom_id: id,
    result: {
      type: "errored",
      error: { type: "error", request_id: null, error: { type: "overloaded_error", message: "Overloaded" } },
    },
  }),
  expired: (id) => ({ custom_id: id, result: { type: "expired" } }),
};

export const plainResults = {
  succeeded: (id, text) => ({ id, text }),
  errored: (id) => ({ id, error: "Overloaded" }),
  expired: (id) => ({ id, error: "It has expired." }),
};
