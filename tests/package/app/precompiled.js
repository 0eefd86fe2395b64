import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { load } from "thoughtgraph";
import { sort } from "./sort.js";

const path = createRequire(import.meta.url).resolve("thoughtgraph/thoughtgraph.wasm");
const module = await WebAssembly.compile(readFileSync(path));
// As on a host that may not compile bytes.
WebAssembly.compile = () => Promise.reject(new Error("Compiling is not allowed"));
await assert.rejects(load(), { code: "load_failed" });
await assert.rejects(load({ module: readFileSync(path) }), { code: "invalid_argument" });
await load({ module });
console.log(JSON.stringify(await sort()));
