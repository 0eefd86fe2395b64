// The main entry for a page whose bundler or host serves thoughtgraph.wasm as a file. A browser compiles that while it
// downloads, and Brotli makes it smaller than the embedded form.
import { loadWith } from "./library.js";
import type { load as embeddedLoad } from "./load.js";
import type { solve as embeddedSolve } from "./solve.js";
import type { SolveOptions } from "./solve-options.js";
import { solveWith } from "./solving.js";

export { contextTokensFor } from "./context.js";
export { ThoughtGraphError } from "./error.js";
export type * from "./index.js";
export { costOf } from "./prices.js";

async function compileFetched(): Promise<WebAssembly.Module> {
  // Bundlers know this very form, and copy the file.
  const url = new URL("../wasm/prebuilt/thoughtgraph.wasm", import.meta.url);
  if (url.protocol === "file:") throw new Error('a file cannot be fetched, so import "thoughtgraph" here');
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** As in the main entry. */
export const load: typeof embeddedLoad = (options) => loadWith(compileFetched, options);

/** As in the main entry. */
export const solve = ((problem: unknown, options: SolveOptions) =>
  solveWith(compileFetched, problem, options)) as typeof embeddedSolve;
