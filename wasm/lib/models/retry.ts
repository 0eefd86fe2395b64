import { invalidArgument } from "../error.js";
import type { JsonSchema, ModelLimits, ModelRequest, Reply } from "../types.js";
import { CapTrial } from "./cap-trial.js";
import { Draft } from "./draft.js";
import { describe, Failure, publicError } from "./failure.js";
import { KnownCaps } from "./known-caps.js";
import { type Adapter, checkAtLeast, checkModelOptions, type ModelOptions } from "./options.js";
import { findCut } from "./prompt-cut.js";
import { waitMsAfter } from "./retry-wait.js";
import { schemaRefusal } from "./schema-refusal.js";
import { checkSchema, SchemaSupport } from "./schema-support.js";
import { type LowerCap, lowerCap, smallestCap } from "./token-cap.js";
import type { Attempt, Transport } from "./transport.js";
import { sleep } from "./waiting.js";
import { endingWarning, thinkingWarning, warnOncePerCode } from "./warnings.js";

/** A wrong address or a CORS refusal should be reported in seconds, not after every retry. */
const RETRIES_IF_NEVER_REACHED = 2;

/** Gives `undefined` if the draft is now a whole reply. */
async function tryOnce(
  transport: Transport,
  request: Attempt,
  draft: Draft,
  isRetry: boolean,
): Promise<Failure | undefined> {
  try {
    await transport.attempt(request, draft);
    if (draft.closed) draft.endWithoutReason(request.maxTokens);
    // A gateway may close a stream properly whose source broke off. If it happens again, it is the server's way.
    if (draft.closed && draft.text && isRetry) draft.ending ??= "unknown";
    if (draft.ending) return undefined;
    return new Failure("provider_error", "ended its reply without a finish reason", { retryable: true });
  } catch (error) {
    request.signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    if (error.facts.filtered) draft.ending = "refused";
    if (error.facts.reachedCap) draft.endAtCap(request.maxTokens);
    // After the finish reason only the usage is to come, and that is not worth paying for the reply again.
    return draft.ending ? undefined : error;
  }
}

/** Makes a model that asks until it has a reply, or a failure that will not pass. */
export function retrying(transport: Transport, options: ModelOptions): Adapter {
  checkModelOptions(options);
  const { maxRetries = 10, retryDelayMs = 500, maxRetryAfterMs = 120_000, onWarning = warnOncePerCode() } = options;
  const { peer, own } = transport;
  const schemas = new SchemaSupport(options.schemas ?? true, peer, onWarning);
  const ownCap = smallestCap(options.maxTokens, own.cap);
  const caps = new KnownCaps(ownCap);
  const trial = new CapTrial();
  let reached = false;

  function replyOf(draft: Draft, { prompt, maxTokens }: Attempt): Reply {
    const cut = findCut((options.system ?? "") + prompt, draft.usage, draft.cutEvidence);
    const warnings = [
      cut && { code: "prompt_cut", message: cut.message },
      endingWarning(draft, peer),
      thinkingWarning(own.thinking, maxTokens),
    ];
    for (const warning of warnings) if (warning) onWarning(warning);
    if (!cut || cut.how === "suspected") return draft.reply();
    return { ...draft.reply(), truncated: true, ...(cut.how === "certain" && { promptCut: true }) };
  }

  async function ask(request: ModelRequest, endTrial?: () => void): Promise<Reply> {
    const { prompt, signal, onQueued } = request;
    const onText = (delta: string): void => {
      // One chunk from the network may hold more text after the piece on which the caller aborted.
      signal?.throwIfAborted();
      request.onText?.(delta);
    };
    let lowered: LowerCap | undefined;
    /** A failure that counts against the schema if the request succeeds without it. */
    let suspect: { schema: JsonSchema; failure: Failure } | undefined;
    let alone = false;

    for (let retries = 0; ; ) {
      const maxTokens = smallestCap(caps.capFor(prompt, request.maxTokens), lowered?.cap);
      const schema = suspect ? undefined : schemas.usable(request.schema);
      const hasBudget = request.maxTokens !== undefined;
      const attempt = { ...request, onQueued, maxTokens, schema, hasBudget, allowance: caps.allowance?.tokens, alone };
      const draft = new Draft(onText, () => {
        if (lowered?.lasting) caps.modelCap = lowered.cap;
        endTrial?.();
      });
      const failure = await tryOnce(transport, attempt, draft, retries > 0);
      reached ||= !failure?.facts.unreached;
      if (!failure) {
        caps.noteReply(draft.usage.completionTokens);
        if (schema) schemas.noteAccepted();
        if (suspect) schemas.noteRefused(suspect.schema, suspect.failure);
        return replyOf(draft, attempt);
      }
      const announce = (waitMs: number, rateLimited = false): void =>
        request.onRetry?.({ reason: describe(failure, peer), waitMs, rateLimited });

      if (failure.facts.crowded) {
        alone = true;
        announce(0);
        continue;
      }
      if (maxTokens) caps.noteFailure(failure, maxTokens);
      const lower = !draft.text && lowerCap(failure, maxTokens, prompt);
      const refusal = schema && schemaRefusal(failure);
      // A complaint that names the schema comes before one that may be about the cap, and a mere suspicion after.
      if (schema && refusal && (refusal !== "suspected" || !lower)) {
        if (refusal === "suspected") suspect = { schema, failure };
        else schemas.noteRefused(schema, failure);
        // The cap may have been lowered for what was the schema's fault.
        lowered = undefined;
        if (draft.text) announce(0);
        continue;
      }
      if (lower) {
        if (lower.stated) caps.modelCap = lower.cap;
        lowered = lower;
        continue;
      }

      const { facts } = failure;
      const allowed = reached ? maxRetries : Math.min(maxRetries, RETRIES_IF_NEVER_REACHED);
      if (
        !facts.retryable ||
        retries >= allowed ||
        (facts.retryAfterMs ?? facts.waitInWordsMs ?? 0) > maxRetryAfterMs
      ) {
        throw publicError(failure, peer, retries + 1);
      }
      const waitMs = waitMsAfter(facts, retries, retryDelayMs);
      announce(waitMs, failure.code === "rate_limited" || facts.status === 429 || facts.status === 529);
      endTrial?.();
      await sleep(waitMs, signal);
      retries++;
    }
  }

  async function model(request: ModelRequest): Promise<Reply> {
    if (typeof request?.prompt !== "string") throw invalidArgument("the request's prompt must be a string");
    checkAtLeast("the request's maxTokens", request.maxTokens, 0);
    checkSchema(request.schema);
    const budgetCap = ownCap ? undefined : smallestCap(request.maxTokens);
    const endTrial = await trial.enter(budgetCap, request.signal);
    return ask(request, endTrial).finally(endTrial);
  }

  async function limits({ signal }: { signal?: AbortSignal } = {}): Promise<ModelLimits> {
    signal?.throwIfAborted();
    const told = (await transport.limits?.(signal)) ?? {};
    const { contextTokens } = told;
    const replyTokens = smallestCap(told.replyTokens, ownCap);
    return { ...(contextTokens && { contextTokens }), ...(replyTokens && { replyTokens }) };
  }

  return Object.assign(model, { limits });
}
