import { createHash } from "node:crypto";

/**
 * Names the requests of one run. The same prompt asked again, as a further sample or a retry, gets a key of its own.
 * Ids are left out, so that a reply is still found after a change to the graph. Changing this orphans all recordings.
 * @param {string} modelName
 * @returns {(request: { prompt: string, schema?: unknown }) => string}
 */
export function requestKeys(modelName) {
  /** @type {Map<string, number>} */
  const timesAsked = new Map();
  return ({ prompt, schema }) => {
    const question = JSON.stringify([modelName, prompt, schema ?? null]);
    const sample = timesAsked.get(question) ?? 0;
    timesAsked.set(question, sample + 1);
    return createHash("sha256").update(`${question}${sample}`).digest("hex").slice(0, 20);
  };
}
