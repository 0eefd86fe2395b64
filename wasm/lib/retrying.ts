import { ThoughtGraphError } from "./error.js";
import type { Model, ModelRequest, Reply } from "./types.js";

const WAITS_MS = [200, 800];
const RATE_LIMIT_WAITS_MS = [500, 1000, 2000, 4000, 8000];

function statusOf(error: unknown): number | undefined {
  const { status, statusCode } = Object(error) as { status?: unknown; statusCode?: unknown };
  return [status, statusCode].find((each) => typeof each === "number");
}

/**
 * Calls a model again after it has thrown. Adapters retry by themselves, so what they throw is final; this is for a
 * plain function, of whose errors only an HTTP `status` is understood.
 * @internal
 */
export async function retry(
  model: Model,
  request: ModelRequest,
  error: unknown,
  stopped: () => boolean,
): Promise<string | Reply> {
  for (let attempt = 0; ; attempt++) {
    if (error instanceof ThoughtGraphError) throw error;
    const reason = error instanceof Error ? error.message : String(error);
    const status = statusOf(error) ?? 500;
    const rateLimited = status === 429;
    const waitMs = (rateLimited ? RATE_LIMIT_WAITS_MS : status >= 500 || status === 408 ? WAITS_MS : [])[attempt];
    if (waitMs !== undefined && !stopped()) request.onRetry?.({ reason, waitMs, rateLimited });
    if (waitMs !== undefined && !stopped()) await new Promise((resolve) => setTimeout(resolve, waitMs));
    if (waitMs === undefined || stopped())
      throw new ThoughtGraphError("model_failed", `The model failed: ${reason}`, { cause: error });
    try {
      return await model(request);
    } catch (next) {
      error = next;
    }
  }
}
