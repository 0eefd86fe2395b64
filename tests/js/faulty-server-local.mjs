// Imitations of Ollama and llama-server, with their ways of handling a full context.
import { scripted, sendEvents, sendJson } from "./faulty-server.mjs";
import { dialects, event } from "./faulty-server-dialects.mjs";

const { openai } = dialects;

/** Like a tokenizer made for English: a token for a word or a sign, and one for each letter of another script. */
export const countTokens = (text) => text.match(/[a-z]+|\S/gi)?.length ?? 0;

export function sendReply(response, promptTokens, completionTokens = 7, more = {}) {
  const usage = promptTokens && { prompt_tokens: promptTokens, completion_tokens: completionTokens };
  sendJson(response, 200, { ...openai.whole("ok"), usage, ...more });
}

/**
 * An adapter on Ollama, whose `settings` a test may change. `cutTo(context)` is what it leaves of too long a prompt,
 * and `report(tokens)` what it gives as their number. A plain server, as behind some proxies, does not name itself.
 */
export async function onOllama(t, given, options) {
  const settings = { context: 4096, cutTo: (context) => context, report: (tokens) => tokens, loaded: false, ...given };
  const tokensOf = ({ messages }) => countTokens(messages.map(({ content }) => content).join(" "));
  function chat(response, { body }) {
    const { context, cutTo, report, replyTokens, plain, unloads } = settings;
    settings.loaded = !unloads;
    const read = tokensOf(body) > context ? cutTo(context) : tokensOf(body);
    sendReply(response, report(read), replyTokens, !plain && { system_fingerprint: "fp_ollama" });
  }
  const routes = {
    "/v1/models": { data: [{ id: "m:latest", owned_by: settings.plain ? "someone" : "library" }] },
    "/api/ps": (response) => {
      const own = settings.loaded ? [{ name: "m:latest", model: "m:latest", context_length: settings.context }] : [];
      sendJson(response, 200, { models: [{ name: "other:latest", context_length: 999 }, ...own] });
    },
    "/api/generate": (response) => {
      settings.loaded = true;
      sendJson(response, 200, { done: true, done_reason: "load" });
    },
    "/api/chat": (response, { body }) =>
      body.truncate === false && tokensOf(body) > settings.context
        ? sendJson(response, 400, { error: "the input length exceeds the context length" })
        : sendJson(response, 200, { done: true }),
    ...settings.routes,
  };
  return { ...(await scripted(t, openai, [chat], options, routes)), settings };
}

export const llamaRoutes = (n_ctx, total_slots = 4) => ({
  "/v1/models": { data: [{ id: "model.gguf", owned_by: "llamacpp", meta: { n_ctx, n_ctx_train: 131_072 } }] },
  "/props": { default_generation_settings: { n_ctx, params: { n_predict: -1 } }, total_slots },
});

const CONTEXT_FULL = { error: { code: 500, message: "Context size has been exceeded.", type: "server_error" } };

/**
 * An adapter on a llama-server whose slots share `context` tokens. It works on prompts in rounds, each with all that
 * the adapter has sent by then. `rounds` has their sizes, and a round that overflows fails as a whole, in mid-stream.
 */
export async function onLlamaServer(t, { context, routes = llamaRoutes(context), count = countTokens }, options) {
  const rounds = [];
  const slots = [];
  let sent = 0;
  let received = 0;
  function work(response, { body }) {
    slots.push({ response, tokens: count(openai.promptOf(body)) });
    if (++received < sent) return;
    const round = slots.splice(0);
    const overflows = round.reduce((sum, { tokens }) => sum + tokens, 0) > context;
    rounds.push({ size: round.length, overflows });
    for (const each of round) {
      if (overflows) sendEvents(each.response, [openai.events("lost")[1], event(CONTEXT_FULL)]);
      else sendReply(each.response, each.tokens);
    }
  }
  function countingFetch(url, init) {
    if (init.method === "POST") sent++;
    return fetch(url, init);
  }
  return { ...(await scripted(t, openai, [work], { fetch: countingFetch, ...options }, routes)), rounds };
}
