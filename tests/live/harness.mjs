import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import { openAICompatible } from "thoughtgraph/models";

export const {
  THOUGHTGRAPH_BASE_URL: baseURL,
  THOUGHTGRAPH_GGUF: gguf,
  THOUGHTGRAPH_TRANSCRIPT: transcript,
} = process.env;
if (!baseURL || !gguf || !transcript) throw new Error("These tests need a server. Run `npm run test:live`.");
export const threads = Number(process.env.THOUGHTGRAPH_THREADS);

/** Adds an entry to the transcript. */
export function record(heading, text) {
  appendFileSync(transcript, `===== ${heading}\n${text}\n\n`);
}

/** Samples of one prompt differ, yet a rerun gets mostly the same replies: the server's cache can tip one. */
const seedOf = (id) => createHash("sha256").update(id).digest().readUInt16BE();

/** The served model, writing to the transcript under the name of test `t`. `model.replies` holds all that it said. */
export function liveModel(t, { adapter = openAICompatible, ...options } = {}) {
  const replies = [];
  async function model(request) {
    const extraBody = { seed: seedOf(request.id) };
    const ask = adapter({ baseURL, model: "live", maxTokens: 64, temperature: 0.4, extraBody, ...options });
    const write = (outcome, text) =>
      record(`${t.name} | ${request.id}`, `${request.prompt}\n----- ${outcome}\n${text}`);
    try {
      const reply = await ask(request);
      replies.push(reply);
      write(reply.truncated ? "reply, cut off" : "reply", reply.text);
      return reply;
    } catch (error) {
      write("failure", error.message);
      throw error;
    }
  }
  return Object.assign(model, { replies });
}
