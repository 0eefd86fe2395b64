import { solve } from "thoughtgraph";
import { requestKeys } from "./keys.mjs";

/** @import { ModelRequest, Reply } from "thoughtgraph" */

/**
 * @typedef {object} Server
 * @property {string} name The model's.
 * @property {string} place For the report.
 * @property {(request: ModelRequest) => Promise<Reply>} model
 * @property {number} concurrency
 * @property {() => unknown} [close]
 */

/**
 * Takes replies from the recording, and asks the server only for those that are not there.
 * @param {Server} server
 * @param {import("./recording.mjs").Recording} recording
 * @param {number} maxTokens
 * @returns {import("./source.mjs").Source}
 */
export function recordedSource(server, recording, maxTokens) {
  const tally = { asked: 0, replayed: 0 };
  const modelForOneRun = () => recordedModel(server, recording, maxTokens, tally);
  return {
    ask: (prompt) => modelForOneRun()({ id: "plain", prompt }),
    solve: (problem) => solve(problem, { model: modelForOneRun(), concurrency: server.concurrency }),
    describe: () =>
      `${server.name} ${server.place}, temperature 0, at most ${maxTokens} tokens a reply.\n` +
      `Replies: ${tally.asked} new, ${tally.replayed} from ${recording.path}`,
    close: server.close,
  };
}

/**
 * A model for one run, since it counts how often each prompt has been asked.
 * @param {Server} server
 * @param {import("./recording.mjs").Recording} recording
 * @param {number} maxTokens
 * @param {{ asked: number, replayed: number }} tally
 * @returns {Server["model"]}
 */
export function recordedModel(server, recording, maxTokens, tally) {
  const keyOf = requestKeys(server.name);
  return async (request) => {
    const key = keyOf(request);
    const recorded = recording.find(key, maxTokens);
    if (recorded) {
      tally.replayed++;
      return recorded;
    }
    const reply = await keepingStoppedText(server.model, { ...request, maxTokens });
    const cutAt = reply.truncated && !request.signal?.aborted ? maxTokens : undefined;
    recording.add({ key, model: server.name, prompt: request.prompt, schema: request.schema, reply, cutAt });
    tally.asked++;
    return reply;
  };
}

/**
 * `solve` aborts a request whose reply loops. No other abort is possible here, since it is given no signal.
 * @param {Server["model"]} model
 * @param {ModelRequest} request
 * @returns {Promise<Reply>}
 */
async function keepingStoppedText(model, request) {
  let text = "";
  try {
    return await model({
      ...request,
      onText(delta) {
        if (!request.signal?.aborted) text += delta;
        request.onText?.(delta);
      },
      onRetry(retry) {
        text = "";
        request.onRetry?.(retry);
      },
    });
  } catch (error) {
    if (!request.signal?.aborted || !text) throw error;
    return { text, truncated: true };
  }
}
