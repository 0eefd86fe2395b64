// wasm/prebuilt is committed so that Node is enough to use a clone. A hash ties it to its sources.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, root } from "./paths.mjs";

export const prebuilt = {
  glue: join(root, "wasm/prebuilt/thoughtgraph.js"),
  wasm: join(root, "wasm/prebuilt/thoughtgraph.wasm"),
  hash: join(root, "wasm/prebuilt/sources.sha256"),
};

export const staleMessage = "wasm/prebuilt does not match the C++ sources. Run `npm run build:wasm` and commit it.";

export function hashSources() {
  const sources = [
    "CMakeLists.txt",
    "cmake/dependencies.cmake",
    "cmake/prompts.cmake",
    ...filesIn("src", /\.(cpp|h|hpp|inc|txt|json)$/),
    ...filesIn("wasm", /(\.(cpp|h|hpp)|CMakeLists\.txt)$/),
  ];
  const hash = createHash("sha256");
  for (const path of sources) {
    hash.update(`${path}\0${readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n")}\0`);
  }
  return hash.digest("hex");
}

export function hasPrebuilt() {
  return Object.values(prebuilt).every(existsSync);
}

export function isPrebuiltFresh() {
  return hasPrebuilt() && readFileSync(prebuilt.hash, "utf8").trim() === hashSources();
}
