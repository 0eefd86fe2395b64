// What a page must download: each library's entry point and one adapter, bundled by esbuild, minified and gzipped.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { simulatedModel } from "thoughtgraph/testing";
import { root } from "../../scripts/lib/paths.mjs";
import { importPeer, peersFolder } from "./lib/peers.mjs";
import { printTable, verdict } from "./lib/report.mjs";

const TARGET_BYTES = 250_000;

const { build } = await importPeer("esbuild");

async function bundle(contents, resolveDir) {
  const settings = { bundle: true, minify: true, format: "esm", platform: "browser", write: false };
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, ...settings });
  return Buffer.from(outputFiles[0].contents);
}

const ours = await bundle(
  'export { solve } from "thoughtgraph"; export { openAICompatible } from "thoughtgraph/models";',
  root,
);
// A module with no address can load no other file, so this shows that the WebAssembly is in the bundle.
const { solve } = await import(`data:text/javascript;base64,${ours.toString("base64")}`);
const { answer } = await solve({ task: "sorting", input: { numbers: [2, 3, 1] } }, { model: simulatedModel() });
assert.deepEqual(answer, [1, 2, 3]);

const peers = {
  "LangGraph.js, no adapter": 'export { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph/web";',
  Ax: 'export { AxAIOpenAI, AxGen } from "@ax-llm/ax";',
  "AI SDK": 'export { generateText } from "ai"; export { createOpenAICompatible } from "@ai-sdk/openai-compatible";',
};

const gzipped = (code) => gzipSync(code, { level: 9 }).length;
const kilobytes = (bytes) => (bytes / 1000).toFixed(0);
const size = gzipped(ours);
const rows = [
  ["", "minified kB", "gzipped kB", "over thoughtgraph", "target", ""],
  [
    "thoughtgraph",
    kilobytes(ours.length),
    kilobytes(size),
    "1.00",
    `≤ ${kilobytes(TARGET_BYTES)} kB`,
    verdict(size <= TARGET_BYTES),
  ],
];
for (const [name, entry] of Object.entries(peers)) {
  const code = await bundle(entry, peersFolder);
  rows.push([name, kilobytes(code.length), kilobytes(gzipped(code)), (gzipped(code) / size).toFixed(2)]);
}
printTable("Browser bundle.", rows);
