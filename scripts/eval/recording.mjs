import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { Failure } from "../lib/process.mjs";
import { readBytes, readJsonl } from "./jsonl.mjs";

/**
 * @typedef {object} Entry Only `key` finds it; the request is there for a person to read.
 * @property {string} key
 * @property {string} model
 * @property {string} prompt
 * @property {unknown} [schema]
 * @property {import("thoughtgraph").Reply} reply
 * @property {number} [cutAt] The cap on tokens, if that is what ended the reply.
 */

/** A JSONL file of replies that only grows. Of two entries with one key, the later counts. */
export class Recording {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #endsMidLine;

  /** @param {string} path */
  constructor(path) {
    this.path = path;
    // A path that cannot be written must show before a reply is paid for.
    try {
      mkdirSync(dirname(path), { recursive: true });
      appendFileSync(path, "");
    } catch (error) {
      throw new Failure(`Could not record to ${path}: ${/** @type {Error} */ (error).message}`);
    }
    for (const { place, line, value } of readJsonl(path)) {
      const torn = value === undefined && line.startsWith("{");
      if (torn) continue;
      if (typeof value?.reply?.text !== "string") throw new Failure(`${place} is not a recorded reply.`);
      this.#entries.set(value.key, value);
    }
    this.#endsMidLine = /[^\n]/.test(readBytes(path).subarray(-1).toString());
  }

  /**
   * @param {string} key
   * @param {number} maxTokens A reply that a lower cap cut off does not stand for one under this cap.
   */
  find(key, maxTokens) {
    const entry = this.#entries.get(key);
    return (entry?.cutAt ?? maxTokens) < maxTokens ? undefined : entry?.reply;
  }

  /** @param {Entry} entry */
  add(entry) {
    appendFileSync(this.path, `${this.#endsMidLine ? "\n" : ""}${JSON.stringify(entry)}\n`);
    this.#endsMidLine = false;
    this.#entries.set(entry.key, entry);
  }
}
