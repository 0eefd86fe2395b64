import { attempt } from "./lib/process.mjs";
import { buildWasm } from "./lib/wasm.mjs";

await attempt(buildWasm);
