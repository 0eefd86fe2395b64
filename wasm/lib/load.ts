import { instantiate } from "./core.js";
import { type Readers, readers } from "./readers.js";
import { type StepClasses, stepClasses } from "./steps.js";

/** The loaded library. */
export interface ThoughtGraph extends StepClasses, Readers {}

export interface LoadOptions {
  /** The compiled `thoughtgraph/thoughtgraph.wasm`, for hosts that may not compile bytes. Only the first load uses it. */
  module?: WebAssembly.Module;
}

let loading: Promise<ThoughtGraph> | undefined;

/** Starts the WebAssembly module. Every call gives the same object, and calls may overlap. */
export function load(options: LoadOptions = {}): Promise<ThoughtGraph> {
  loading ??= instantiate(options.module).then(
    (core) => ({ ...stepClasses(core), ...readers(core) }),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
