import { compileEmbedded } from "./embedded.js";
import { type LoadOptions, loadWith, type ThoughtGraph } from "./library.js";

/** Starts the WebAssembly module. Every call gives the same object, and calls may overlap. */
export function load(options: LoadOptions = {}): Promise<ThoughtGraph> {
  return loadWith(compileEmbedded, options);
}
