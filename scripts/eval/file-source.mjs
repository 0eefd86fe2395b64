import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { load } from "thoughtgraph";
import { Failure } from "../lib/process.mjs";
import { readJsonl } from "./jsonl.mjs";
import { requestKeys } from "./keys.mjs";

/**
 * Takes replies from a file, and writes the requests that have none to another, for a model that has no API.
 * @param {string} name Who writes the replies.
 * @param {{ replies: string, prompts: string }} files
 * @returns {import("./source.mjs").Source}
 */
export function fileSource(name, files) {
  checkPromptsFile(files);
  const replies = readReplies(files.replies);
  /** @type {Map<string, string>} Prompts by key. */
  const waiting = new Map();
  const used = new Set();

  /**
   * @param {string} key
   * @param {string} prompt
   */
  function replyTo(key, prompt) {
    if (replies.has(key)) used.add(key);
    else waiting.set(key, prompt);
    return replies.get(key);
  }

  return {
    ask: async (prompt) => replyTo(requestKeys(name)({ prompt }), prompt),

    // `solve` stops at the first missing reply. Stepping the run finds every request that is ready.
    async solve(problem) {
      const run = (await load()).createRun(problem);
      const keyOf = requestKeys(name);
      const seen = new Set();
      for (;;) {
        const ready = run.pending().filter(({ id }) => !seen.has(id));
        if (ready.length === 0) break;
        for (const request of ready) {
          seen.add(request.id);
          const reply = replyTo(keyOf(request), request.prompt);
          if (reply) run.answer(request.id, reply);
        }
      }
      const result = run.result();
      run.dispose();
      return result;
    },

    describe: () => `${name}, as labelled by --model. Its replies were read from ${files.replies}`,

    close() {
      writePrompts(files.prompts, waiting);
      if (waiting.size === 0) return;
      const unused = replies.size - used.size;
      console.log(`
No totals yet. Requests that wait for a reply: ${waiting.size}, in ${files.prompts}
Give each prompt to the model by itself, and add a line {"key": "…", "reply": "…"} for it to ${files.replies}
Then run this command again, until none wait.`);
      if (unused > 0) console.log(`Replies that fit no request: ${unused}. A key depends on --model and the prompt.`);
    },
  };
}

/**
 * The prompts file is overwritten, so it must not be one that holds anything else.
 * @param {{ replies: string, prompts: string }} files
 */
function checkPromptsFile({ replies, prompts }) {
  const lines = existsSync(prompts) ? readJsonl(prompts) : [];
  if (prompts !== replies && lines.every(({ value }) => Object.keys(value ?? {}).join() === "key,prompt")) return;
  throw new Failure(`${prompts} would be overwritten, and is not a file of prompts. Name another with --prompts.`);
}

/** @param {string} path */
function readReplies(path) {
  /** @type {Map<string, import("thoughtgraph").Reply>} */
  const replies = new Map();
  for (const { place, value } of existsSync(path) ? readJsonl(path) : []) {
    if (typeof value?.key !== "string" || typeof value.reply !== "string") {
      throw new Failure(`${place} must be a JSON object whose "key" and "reply" are strings.`);
    }
    replies.set(value.key, { text: value.reply });
  }
  return replies;
}

/**
 * @param {string} path
 * @param {Map<string, string>} prompts By key.
 */
function writePrompts(path, prompts) {
  // In the order of their keys, so that the prompts of one row do not stand together and answer each other.
  const lines = [...prompts.keys()].sort().map((key) => `${JSON.stringify({ key, prompt: prompts.get(key) })}\n`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, lines.join(""));
  } catch (error) {
    throw new Failure(`Could not write ${path}: ${/** @type {Error} */ (error).message}`);
  }
}
