// How large a problem's parts may be, from what its model's server says.
import { definitionOf } from "./own-tasks.js";
import type { AnyProblem } from "./problems.js";
import type { Model, ModelLimits } from "./types.js";

/** The least that a problem takes, and what it assumes. */
const LEAST_TOKENS = 1000;
const USUAL_TOKENS = 8192;
/** A longer part would take many minutes to write out, and all of it again for one mistake. */
const MOST_TOKENS = 32_768;
/** The paper's methods have parts of a fixed size. */
const METHODS_THAT_CUT = ["auto", "verbatim"];

function usable(limit: unknown): number {
  return typeof limit === "number" && limit > 0 ? limit : Infinity;
}

async function limitsOf(model: Model, signal: AbortSignal | undefined): Promise<ModelLimits | undefined> {
  if (signal?.aborted) return undefined;
  let stop = () => {};
  try {
    return await new Promise((resolve, reject) => {
      stop = () => resolve(undefined);
      signal?.addEventListener("abort", stop);
      Promise.resolve(model.limits?.({ signal })).then(resolve, reject);
    });
  } catch {
    // What is wrong with the server, the first request will say.
    return undefined;
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

/**
 * The `options.contextTokens` that suits a model, or nothing if its server does not tell. `solve` asks by itself; this
 * is for a run that you create. It never throws.
 */
export async function contextTokensFor(
  model: Model,
  { signal }: { signal?: AbortSignal } = {},
): Promise<number | undefined> {
  const limits = await limitsOf(model, signal);
  // A reply may be as long as its part, and so gets half of the context.
  const byReply = 2 * usable(limits?.replyTokens);
  const context = usable(limits?.contextTokens);
  if (context === Infinity && byReply >= USUAL_TOKENS) return undefined;
  return Math.max(LEAST_TOKENS, Math.floor(Math.min(context, byReply, MOST_TOKENS)));
}

/**
 * The size that suits all the models, or nothing if none tells.
 * @internal
 */
export async function contextTokensForAll(models: Model[], signal: AbortSignal): Promise<number | undefined> {
  const sizes = await Promise.all([...new Set(models)].map((model) => contextTokensFor(model, { signal })));
  if (sizes.every((size) => size === undefined)) return undefined;
  return Math.min(...sizes.map((size) => size ?? USUAL_TOKENS));
}

/**
 * Whether the problem is cut into parts of a size that its caller has left open.
 * @internal
 */
export function leavesContextOpen(problem: unknown): problem is AnyProblem {
  const { task, method = "auto", graph, definition, options = {} } = Object(problem) as Partial<AnyProblem>;
  const isBuiltIn = typeof task === "string" && !definition && !definitionOf(task);
  return (
    isBuiltIn &&
    METHODS_THAT_CUT.includes(method) &&
    !graph &&
    Object(options) === options &&
    options.contextTokens === undefined
  );
}
