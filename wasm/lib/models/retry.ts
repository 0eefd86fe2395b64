import { invalidArgument } from "../error.js";
import type { JsonSchema, ModelRequest, Note } from "../types.js";
import { Draft } from "./draft.js";
import { describe, Failure, type Peer, publicError, quote } from "./failure.js";
import { type Adapter, checkAtLeast, checkModelOptions, type ModelOptions } from "./options.js";
import { schemaRefusal } from "./schema-refusal.js";
import { checkSchema, SchemaSupport } from "./schema-support.js";
import { type LowerCap, lowerCap, smallestCap } from "./token-cap.js";
import { sleep } from "./waiting.js";

/** One way to ask a model. `attempt` fills the draft, or throws a `Failure`. */
export interface Transport {
  peer: Peer;
  attempt(request: ModelRequest, draft: Draft): Promise<void>;
}

/** A wrong address or a CORS refusal should be reported in seconds, not after every retry. */
const RETRIES_IF_NEVER_REACHED = 2;

function warnOncePerCode(): (warning: Note) => void {
  const seen = new Set<string>();
  return ({ code, message }) => {
    if (!seen.has(code)) console.warn(`thoughtgraph: ${message}`);
    seen.add(code);
  };
}

/** Gives `undefined` if the draft is now a whole reply. */
async function tryOnce(transport: Transport, request: ModelRequest, draft: Draft): Promise<Failure | undefined> {
  try {
    await transport.attempt(request, draft);
    if (draft.ending) return undefined;
    return new Failure("provider_error", "ended its reply without a finish reason", { retryable: true });
  } catch (error) {
    request.signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    if (error.facts.filtered) draft.ending = "refused";
    // After the finish reason only the usage is to come, and that is not worth paying for the reply again.
    return draft.ending ? undefined : error;
  }
}

/** Makes a model that asks until it has a reply, or a failure that will not pass. */
export function retrying(transport: Transport, options: ModelOptions): Adapter {
  checkModelOptions(options);
  const { maxRetries = 10, retryDelayMs = 500, maxRetryAfterMs = 120_000, onWarning = warnOncePerCode() } = options;
  const { peer } = transport;
  const schemas = new SchemaSupport(options.schemas ?? true, peer, onWarning);
  let modelCap: number | undefined;
  let reached = false;

  return async (request) => {
    if (typeof request?.prompt !== "string") throw invalidArgument("the request's prompt must be a string");
    checkAtLeast("the request's maxTokens", request.maxTokens, 0);
    checkSchema(request.schema);
    const { prompt, signal } = request;
    const onText = (delta: string): void => {
      // One chunk from the network may hold more text after the piece on which the caller aborted.
      signal?.throwIfAborted();
      request.onText?.(delta);
    };
    let lowered: LowerCap | undefined;
    /** A failure that counts against the schema if the request succeeds without it. */
    let suspect: { schema: JsonSchema; failure: Failure } | undefined;

    for (let retries = 0; ; ) {
      const maxTokens = smallestCap(request.maxTokens, options.maxTokens, modelCap, lowered?.cap);
      const schema = suspect ? undefined : schemas.usable(request.schema);
      const draft = new Draft(onText);
      const failure = await tryOnce(transport, { ...request, maxTokens, schema }, draft);
      reached ||= !failure?.facts.unreached;
      if (!failure) {
        if (lowered?.lasting) modelCap = maxTokens;
        if (schema) schemas.noteAccepted();
        if (suspect) schemas.noteRefused(suspect.schema, suspect.failure);
        for (const warning of draft.warnings(prompt, (said) => quote(said, peer))) onWarning(warning);
        return draft.reply();
      }

      const lower = maxTokens && !draft.text && lowerCap(failure, maxTokens, prompt);
      const refusal = schema && schemaRefusal(failure);
      // A complaint that names the schema comes before one that may be about the cap, and a mere suspicion after.
      if (schema && refusal && (refusal !== "suspected" || !lower)) {
        if (refusal === "suspected") suspect = { schema, failure };
        else schemas.noteRefused(schema, failure);
        // The cap may have been lowered for what was the schema's fault.
        lowered = undefined;
        if (draft.text) request.onRetry?.({ reason: describe(failure, peer), waitMs: 0, rateLimited: false });
        continue;
      }
      if (lower) {
        lowered = lower;
        continue;
      }

      const { retryable, retryAfterMs, status } = failure.facts;
      const allowed = reached ? maxRetries : Math.min(maxRetries, RETRIES_IF_NEVER_REACHED);
      if (!retryable || retries >= allowed || (retryAfterMs ?? 0) > maxRetryAfterMs) {
        throw publicError(failure, peer, retries + 1);
      }
      // The jitter keeps requests that failed together from coming back together.
      const backoff = retryDelayMs * Math.min(2 ** retries, 16) * (1 - Math.random() / 4);
      const waitMs = Math.ceil(retryAfterMs ?? backoff);
      request.onRetry?.({ reason: describe(failure, peer), waitMs, rateLimited: status === 429 || status === 529 });
      await sleep(waitMs, signal);
      retries++;
    }
  };
}
