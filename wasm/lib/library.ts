import { type Compile, loadCore } from "./core.js";
import type { TaskDescription } from "./description.js";
import { invalidArgument } from "./error.js";
import { type Quoting, quoting } from "./quotes.js";
import { type Readers, readers } from "./readers.js";
import { type Reviews, reviews } from "./review.js";
import { type Runs, runs } from "./run.js";
import { type StepClasses, stepClasses } from "./steps.js";

/** The loaded library. */
export interface ThoughtGraph extends StepClasses, Readers, Runs, Reviews, Quoting {
  /** What each built-in task says of itself, from which a form or a command line can be built. */
  describeTasks(): TaskDescription[];
}

export interface LoadOptions {
  /**
   * `thoughtgraph/thoughtgraph.wasm` as a `WebAssembly.Module`, for hosts that may not compile bytes. Only the first
   * load uses it.
   */
  module?: object; // Node's types lack the name WebAssembly.
}

let library: ThoughtGraph | undefined;

/** @internal */
export async function loadWith(compile: Compile, options: LoadOptions = {}): Promise<ThoughtGraph> {
  if (options.module !== undefined && !(options.module instanceof WebAssembly.Module))
    throw invalidArgument("options.module must be a WebAssembly.Module, not its bytes or its URL");
  const loaded = await loadCore(async () => (options.module as WebAssembly.Module | undefined) ?? compile());
  library ??= {
    ...stepClasses(loaded),
    ...readers(loaded),
    ...runs(loaded),
    ...reviews(loaded),
    ...quoting(loaded),
    describeTasks: () => loaded.call("describeTasks"),
  };
  return library;
}
