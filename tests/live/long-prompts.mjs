// What the tests of a server's context share. Reading a long prompt takes minutes, so they ask for few and short replies.
import { load, solve } from "thoughtgraph";
import { openAICompatible } from "thoughtgraph/models";
import { patientFetch } from "../../scripts/eval/patient-fetch.mjs";
import { record } from "./harness.mjs";

export const sentences = {
  English: (number) => `Tea from Kenya sells well in Peru, said trader ${number}. `,
  Chinese: (number) => `第${number}位商人说，肯尼亚的茶叶在秘鲁卖得很好。`,
  Russian: (number) => `Чай из Кении хорошо продаётся в Перу, сказал торговец ${number}. `,
};

const textOf = (sentence, count, first = 0) => Array.from({ length: count }, (_, at) => sentence(first + at)).join("");

/** A problem whose parts are as large as the context allows. In English, it has about 11,000 tokens. */
export function longRanking(sentence) {
  const items = Array.from({ length: 12 }, (_, item) => textOf(sentence, 60, item * 100));
  return { task: "ranking", input: { items, criterion: "the most useful first" } };
}

/** A problem that goes to the model in one prompt, however long, `samples` times at once. */
export function wholeText(sentence, count, samples = 1) {
  return { task: "keyword_counting", method: "tot", input: { text: textOf(sentence, count) }, options: { samples } };
}

/**
 * An adapter whose replies are short. The cap is on each request, since one on the adapter would shrink the parts.
 * `replies`, `retries` and `warnings` hold what it has given, and `sent` is the number of prompts that it has sent.
 */
export function briefModel(t, { baseURL, model = "live", replyTokens = 4, extraBody }) {
  const seen = { replies: [], retries: [], warnings: [], sent: 0 };
  const adapter = openAICompatible({
    baseURL,
    model,
    extraBody,
    temperature: 0,
    idleTimeoutMs: Infinity,
    onWarning: ({ code }) => seen.warnings.push(code),
    fetch(url, init) {
      if (url.endsWith("/chat/completions")) seen.sent++;
      return patientFetch(url, init);
    },
  });
  async function ask(request) {
    const onRetry = (retry) => seen.retries.push(retry.reason);
    const reply = await adapter({ ...request, maxTokens: replyTokens, onRetry });
    seen.replies.push(reply);
    record(`${t.name} | ${request.id}`, `${request.prompt}\n----- reply\n${JSON.stringify(reply)}`);
    t.diagnostic(JSON.stringify(reply));
    return reply;
  }
  return { ask, model: Object.assign((request) => ask(request), { limits: adapter.limits }), seen };
}

/** Solves until `replies` have come. Gives the context that the parts were cut to, and the prompts still to send. */
export async function planAfter(replies, problem, model) {
  const { saved } = await solve(problem, { model, budget: { replies } });
  const run = (await load()).openRun(saved);
  const prompts = run.pending().map(({ prompt }) => prompt);
  run.dispose();
  return { contextTokens: JSON.parse(saved).problem.options.contextTokens, prompts };
}
