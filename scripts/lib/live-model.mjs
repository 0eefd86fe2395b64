import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { condaPrefix } from "./conda.mjs";
import { cache } from "./paths.mjs";
import { announce, Failure, run } from "./process.mjs";

/** @typedef {{ name: string, revision: string, size: string }} Weights A SmolLM2 model on Hugging Face. */

/** @satisfies {Record<string, Weights>} */
export const smolLM2 = {
  "360M": { name: "SmolLM2-360M-Instruct", revision: "a10cc1512eabd3dde888204e902eca88bddb4951", size: "730 MB" },
  "1.7B": { name: "SmolLM2-1.7B-Instruct", revision: "31b70e2e869a7173562077fd711b654946d38674", size: "3.4 GB" },
};

const files = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

/**
 * The GGUF file that THOUGHTGRAPH_GGUF names, or else a small model in the cache, fetched if it is absent.
 * @returns {Promise<string>} Its path.
 */
export async function ensureModel() {
  if (process.env.THOUGHTGRAPH_GGUF) return chosenModel(process.env.THOUGHTGRAPH_GGUF);
  return ensureGguf(smolLM2["360M"], "set THOUGHTGRAPH_GGUF to the path of an instruction-tuned model's GGUF file");
}

/**
 * An 8-bit GGUF file in the cache, fetched and converted if it is absent.
 * @param {Weights} weights
 * @param {string} alternative What the user can do if the download fails.
 * @returns {Promise<string>} Its path.
 */
export async function ensureGguf({ name, revision, size }, alternative) {
  const source = `https://huggingface.co/HuggingFaceTB/${name}/resolve/${revision}`;
  const folder = join(cache, "models");
  const gguf = join(folder, `${name}-${revision.slice(0, 7)}-Q8_0.gguf`);
  if (existsSync(gguf)) return gguf;

  const python = join(condaPrefix("gguf-0.17.1", ["gguf=0.17.1"]), "bin/python");
  mkdirSync(folder, { recursive: true });
  // The file gets its name only when it is whole.
  const staging = mkdtempSync(join(folder, "partial-"));
  try {
    announce(`Downloading ${name} (${size}) and converting it into ${gguf}`);
    for (const file of files) await download(`${source}/${file}`, join(staging, file), alternative);
    run(python, ["scripts/lib/live-convert.py", staging, join(staging, "model.gguf")]);
    renameSync(join(staging, "model.gguf"), gguf);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return gguf;
}

/** @param {string} given Relative to where the command was typed. */
function chosenModel(given) {
  const path = resolve(process.env.INIT_CWD ?? ".", given);
  if (!existsSync(path) || !statSync(path).isFile()) throw new Failure(`THOUGHTGRAPH_GGUF names no file: ${path}`);
  return path;
}

/**
 * @param {string} url
 * @param {string} path
 * @param {string} alternative
 */
async function download(url, path, alternative) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    await writeFile(path, /** @type {import("node:stream/web").ReadableStream} */ (response.body));
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    throw new Failure(
      `Could not download ${url}: ${cause instanceof Error ? cause.message : message}\n` +
        `Try again, or ${alternative}.`,
    );
  }
}
