import { loadCore } from "./core.js";
import { compileEmbedded } from "./embedded.js";
import { invalidArgument } from "./error.js";
import type { ModelRequest, Reply } from "./types.js";

export interface SimulatedModelOptions {
  /** A whole number. 0 unless given. */
  seed?: number;
  /** Its chance of a mistake for each 16 items or sentences, from 0 (unless given) to 1. */
  errorRate?: number;
}

/**
 * Stands in for a model in tests, benchmarks and demos, and says nothing about the quality of a real one. It knows the
 * prompts of the built-in tasks, and its reply depends only on the seed, the request's id and the prompt.
 */
export function simulatedModel(options: SimulatedModelOptions = {}): (request: ModelRequest) => Promise<Reply> {
  const { seed = 0, errorRate = 0 } = options;
  if (!Number.isSafeInteger(seed)) throw invalidArgument(`seed must be a whole number, not ${String(seed)}`);
  if (!(typeof errorRate === "number" && errorRate >= 0 && errorRate <= 1)) {
    throw invalidArgument(`errorRate must be from 0 to 1, not ${String(errorRate)}`);
  }
  return async ({ id, prompt, signal, maxTokens }) => {
    const core = await loadCore(compileEmbedded);
    signal?.throwIfAborted();
    return core.call("simulate", { seed, errorRate, id, prompt, maxTokens });
  };
}
