import { loadCore } from "../core.js";
import { compileEmbedded } from "../embedded.js";
import { CompareCall } from "./compare-call.js";
import { checkOptions } from "./options.js";
import type { CompareOptions, Comparison } from "./types.js";

/**
 * Runs each method on each problem, and grades the answers. A budget, a pause or an abort gives a `waiting` comparison,
 * and an error that every run would meet, such as a bad key, throws. It goes on from its journal, or from `saved`.
 */
export async function compare(options: CompareOptions): Promise<Comparison> {
  checkOptions(options);
  return new CompareCall(await loadCore(compileEmbedded), options).run();
}
