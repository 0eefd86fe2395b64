import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compile, configure } from "./cmake.mjs";
import { condaPrefix } from "./conda.mjs";
import { ensureEmscripten } from "./emscripten.mjs";
import { cache, root } from "./paths.mjs";
import { hashSources, prebuilt } from "./prebuilt.mjs";
import { announce, Failure } from "./process.mjs";
import { ensureCMake } from "./tools.mjs";

const folder = "build/wasm";
const jsonVersion = "3.12.0";

export async function configureWasm() {
  await ensureCMake();
  const emscripten = await ensureEmscripten();
  const toolchain = join(emscripten.root, "cmake/Modules/Platform/Emscripten.cmake");
  await configure(folder, [`-DCMAKE_TOOLCHAIN_FILE=${toolchain}`, ...pinnedJson()], emscripten.env);
  return { folder, emscripten };
}

/** @returns {string[]} CMake options that select the pinned nlohmann/json. Without them CMake downloads it. */
function pinnedJson() {
  try {
    const prefix = condaPrefix(`nlohmann-json-${jsonVersion}`, [`nlohmann_json=${jsonVersion}`]);
    return [`-Dnlohmann_json_DIR=${join(prefix, "share/cmake/nlohmann_json")}`];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error("conda-forge is not available, so CMake will download nlohmann/json.");
    return [];
  }
}

export async function buildWasm() {
  announce("Building the WebAssembly module");
  // Taken first, so that an edit made during the build leaves the result stale.
  const hash = hashSources();
  const { emscripten } = await configureWasm();
  compile(folder, emscripten.env);

  const glue = withoutOwnUrl(readFileSync(join(root, folder, "wasm/thoughtgraph.js"), "utf8"));
  const wasm = readFileSync(join(root, folder, "wasm/thoughtgraph.wasm"));
  checkPortable(glue, wasm);
  mkdirSync(dirname(prebuilt.glue), { recursive: true });
  writeFileSync(prebuilt.glue, glue);
  writeFileSync(prebuilt.wasm, wasm);
  writeFileSync(prebuilt.hash, `${hash}\n`);
}

/**
 * The package hands the module to the glue. Left in, the glue's own search for it sends bundlers after a missing file.
 * @param {string} glue
 */
function withoutOwnUrl(glue) {
  return glue
    .replace(/new URL\((["']thoughtgraph\.wasm["']),\s*import\.meta\.url\)\.href/g, "$1")
    .replace(/(_scriptName\s*=\s*)import\.meta\.url/g, '$1""');
}

/**
 * @param {string} glue
 * @param {Buffer} wasm
 */
function checkPortable(glue, wasm) {
  const construct = /import\.meta|\bimport\s*[("'{]|\brequire\(|\bnew Function\(|\beval\(/.exec(glue)?.[0];
  if (construct)
    throw new Failure(`Emscripten's glue contains \`${construct}\`, which breaks bundlers or strict pages.`);
  const path = [root, cache].find((local) => glue.includes(local) || wasm.includes(local));
  if (path) throw new Failure(`The built module contains the local path ${path}.`);
}
