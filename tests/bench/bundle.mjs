// What a page must download: each library's entry point and one adapter, bundled by esbuild, minified and compressed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { simulatedModel } from "thoughtgraph/testing";
import { root } from "../../scripts/lib/paths.mjs";
import { prebuilt } from "../../scripts/lib/prebuilt.mjs";
import { importPeer, peersFolder } from "./lib/peers.mjs";
import { printTable, sum, verdict } from "./lib/report.mjs";

const TARGET_BYTES = 250_000;

const { build } = await importPeer("esbuild");

async function bundle(contents, resolveDir) {
  const settings = { bundle: true, minify: true, format: "esm", platform: "browser", write: false };
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, ...settings });
  return Buffer.from(outputFiles[0].contents);
}

const withAdapter = (entry) =>
  `export { solve } from "${entry}"; export { openAICompatible } from "thoughtgraph/models";`;
const ours = await bundle(withAdapter("thoughtgraph"), root);
// A module with no address can load no other file, so this shows that the WebAssembly is in the bundle.
const { solve } = await import(`data:text/javascript;base64,${ours.toString("base64")}`);
const { answer } = await solve({ task: "sorting", input: { numbers: [2, 3, 1] } }, { model: simulatedModel() });
assert.deepEqual(answer, [1, 2, 3]);

const peers = {
  "LangGraph.js, no adapter": 'export { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph/web";',
  Ax: 'export { AxAIOpenAI, AxGen } from "@ax-llm/ax";',
  "AI SDK": 'export { generateText } from "ai"; export { createOpenAICompatible } from "@ai-sdk/openai-compatible";',
};

const downloads = {
  "thoughtgraph/streaming": [await bundle(withAdapter("thoughtgraph/streaming"), root), readFileSync(prebuilt.wasm)],
  thoughtgraph: [ours],
};
for (const [name, entry] of Object.entries(peers)) downloads[name] = [await bundle(entry, peersFolder)];

const kilobytes = (bytes) => (bytes / 1000).toFixed(0);
const sizeOf = (files, compress) => sum(files.map((file) => compress(file).length));
printTable("Browser download.", [
  ["", "plain kB", "gzip kB", "Brotli kB", "target", ""],
  ...Object.entries(downloads).map(([name, files], index) => {
    const sizes = [(file) => file, (file) => gzipSync(file, { level: 9 }), brotliCompressSync].map((compress) =>
      sizeOf(files, compress),
    );
    const judged = index === 0 ? [`≤ ${kilobytes(TARGET_BYTES)} kB`, verdict(sizes[2] <= TARGET_BYTES)] : [];
    return [name, ...sizes.map(kilobytes), ...judged];
  }),
]);
