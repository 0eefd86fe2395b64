import { networkFailure } from "./classify.js";
import { defaultConnections, inBrowser, inTurn, type Place } from "./connections.js";
import type { Draft } from "./draft.js";
import { Failure, secretsIn } from "./failure.js";
import type { Adapter, HttpOptions } from "./options.js";
import { Probe } from "./probe.js";
import { type Read, readResponse } from "./response.js";
import { retrying } from "./retry.js";
import type { Describe } from "./server-facts.js";
import { ServerMemory } from "./server-memory.js";
import { SharedContext } from "./shared-context.js";
import { likelyTokens } from "./token-estimate.js";
import type { Attempt, OwnSettings } from "./transport.js";
import { watched } from "./waiting.js";

type Body = Record<string, unknown>;

/** What differs between providers' APIs. */
export interface Dialect<Payload> {
  /** Up to and with the version. */
  baseURL: URL;
  url: URL;
  /** Those without a value are left out. */
  headers(apiKey: string | undefined): Record<string, string | undefined>;
  body(request: Attempt): Body;
  own: OwnSettings;
  /** `extraBody` sets the reply's format, so no request's schema is sent. */
  hasOwnFormat: boolean;
  read: Read<Payload>;
  describe: Describe;
  /** Learns from a server's complaint about `sent`, and says whether the next body will differ. */
  adapt?(complaint: string, sent: Body): boolean;
}

const MAX_ADAPTATIONS = 3;

export function httpModel<Payload>(dialect: Dialect<Payload>, options: HttpOptions): Adapter {
  const { url } = dialect;
  const apiKey = options.apiKey?.trim();
  const connections = options.maxConnections ?? defaultConnections(url);
  const headers: Record<string, string> = { "content-type": "application/json" };
  for (const [name, value] of Object.entries({ ...dialect.headers(apiKey), ...options.headers })) {
    if (value) headers[name.toLowerCase()] = value;
  }
  const probe = (signal?: AbortSignal): Probe => new Probe(dialect.baseURL, headers, options, signal);
  const server = new ServerMemory(dialect.describe, probe, options.system);
  const shared = new SharedContext();

  function post(body: Body, draft: Draft, signal: AbortSignal | undefined): Promise<void> {
    return watched(options, signal, async (watch) => {
      // `fetch` would take x-api-key and the prompt along to wherever a redirect points.
      const init = { method: "POST", headers, body: JSON.stringify(body), redirect: "manual" } as const;
      let response: Response;
      try {
        response = await (options.fetch ?? fetch)(url.href, { ...init, signal: watch.signal });
      } catch (error) {
        const failure = networkFailure(error, false);
        // To a page, a hosted service's 429 without CORS headers looks just like this.
        failure.facts.busy = inBrowser() && url.protocol === "https:";
        throw failure;
      }
      watch.alive();
      if (response.ok) draft.onAccepted?.();
      await readResponse(response, dialect.read, draft, watch);
    });
  }

  /** The check for a cut keeps the request's turn, so that in a browser it finds a free connection. */
  async function postAndCheck(body: Body, { prompt, signal }: Attempt, draft: Draft): Promise<void> {
    try {
      await post(body, draft, signal);
    } finally {
      if ((draft.ending || draft.closed) && !signal?.aborted) {
        shared.noteReply(draft.usage.completionTokens);
        draft.cutEvidence = await server.cutEvidence(prompt, draft, signal);
      }
    }
  }

  function placeFor({ prompt, maxTokens, allowance, alone }: Attempt): Place {
    const promptTokens = likelyTokens((options.system ?? "") + prompt);
    const tokens = allowance && maxTokens ? promptTokens + maxTokens : shared.tokensFor(promptTokens, maxTokens);
    return { connections, tokens, room: () => (alone ? 0 : (allowance ?? shared.room)), beside: 0 };
  }

  async function attempt(request: Attempt, draft: Draft): Promise<void> {
    for (let adaptations = 0; ; adaptations++) {
      const body = dialect.body(request);
      const place = placeFor(request);
      try {
        return await inTurn(url.origin, place, request, () => postAndCheck(body, request, draft));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (error.facts.contextFull && place.beside > 0) {
          shared.noteOverflow(place.tokens + place.beside, (await server.known(request.signal)).contextTokens);
          error.facts.crowded = true;
        }
        const complaint = error.code === "bad_request" && !draft.text && error.facts.said;
        if (!complaint || adaptations === MAX_ADAPTATIONS || !dialect.adapt?.(complaint, body)) throw error;
      }
    }
  }

  async function limits(signal: AbortSignal | undefined) {
    const facts = await server.learn(signal);
    shared.reset(facts);
    return facts;
  }

  const secrets = secretsIn([["key", apiKey], ...Object.entries(headers), ...url.searchParams]);
  const address = url.origin + url.pathname;
  // Some gateways take the key in the path. A short stand-in, such as "ollama", may be a part of the host's name.
  const name = apiKey && apiKey.length >= 12 ? address.replaceAll(apiKey, "[key]") : address;
  return retrying(
    { peer: { name, secrets }, own: dialect.own, attempt, limits },
    dialect.hasOwnFormat ? { ...options, schemas: false } : options,
  );
}

/** Whether `settings` has a value for a field whose name matches. */
export function sets(settings: object | undefined, name: RegExp): boolean {
  return Object.entries(settings ?? {}).some(([key, value]) => value !== undefined && name.test(key));
}
