import { readFileSync } from "node:fs";
import { Failure } from "../lib/process.mjs";

/** @param {string} path */
export function readBytes(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    throw new Failure(`Could not read ${path}: ${code === "ENOENT" ? "there is no such file" : message}`);
  }
}

/**
 * The lines of a JSONL file that are not blank. `value` is undefined where a line is not JSON.
 * @param {string} path
 * @returns {{ place: string, line: string, value: any }[]}
 */
export function readJsonl(path) {
  const lines = new TextDecoder().decode(readBytes(path)).split("\n");
  return lines.flatMap((line, index) =>
    line.trim() ? [{ place: `${path}, line ${index + 1}`, line, value: parsed(line) }] : [],
  );
}

/** @param {string} text */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
