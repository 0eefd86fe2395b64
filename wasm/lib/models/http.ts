import type { ModelRequest } from "../types.js";
import { networkFailure } from "./classify.js";
import { defaultConnections, inTurn } from "./connections.js";
import type { Draft } from "./draft.js";
import { Failure, secretsIn } from "./failure.js";
import type { Adapter, HttpOptions } from "./options.js";
import { type Read, readResponse } from "./response.js";
import { retrying } from "./retry.js";
import { watched } from "./waiting.js";

type Body = Record<string, unknown>;

/** What differs between providers' APIs. */
export interface Dialect<Payload> {
  url: URL;
  /** Those without a value are left out. */
  headers(apiKey: string | undefined): Record<string, string | undefined>;
  body(request: ModelRequest): Body;
  /** `extraBody` sets the reply's format, so no request's schema is sent. */
  hasOwnFormat: boolean;
  read: Read<Payload>;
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

  function post(body: Body, draft: Draft, signal: AbortSignal | undefined): Promise<void> {
    return watched(options, signal, async (watch) => {
      // `fetch` would take x-api-key and the prompt along to wherever a redirect points.
      const init = { method: "POST", headers, body: JSON.stringify(body), redirect: "manual" } as const;
      let response: Response;
      try {
        response = await (options.fetch ?? fetch)(url.href, { ...init, signal: watch.signal });
      } catch (error) {
        throw networkFailure(error, false);
      }
      watch.alive();
      await readResponse(response, dialect.read, draft, watch);
    });
  }

  async function attempt(request: ModelRequest, draft: Draft): Promise<void> {
    for (let adaptations = 0; ; adaptations++) {
      const body = dialect.body(request);
      try {
        return await inTurn(url.origin, connections, request.signal, () => post(body, draft, request.signal));
      } catch (error) {
        const complaint = error instanceof Failure && error.code === "bad_request" && !draft.text && error.facts.said;
        if (!complaint || adaptations === MAX_ADAPTATIONS || !dialect.adapt?.(complaint, body)) throw error;
      }
    }
  }

  const secrets = secretsIn([["key", apiKey], ...Object.entries(headers), ...url.searchParams]);
  const address = url.origin + url.pathname;
  // Some gateways take the key in the path. A short stand-in, such as "ollama", may be a part of the host's name.
  const name = apiKey && apiKey.length >= 12 ? address.replaceAll(apiKey, "[key]") : address;
  return retrying(
    { peer: { name, secrets }, attempt },
    dialect.hasOwnFormat ? { ...options, schemas: false } : options,
  );
}

/** Whether `settings` has a value for a field whose name matches. */
export function sets(settings: object | undefined, name: RegExp): boolean {
  return Object.entries(settings ?? {}).some(([key, value]) => value !== undefined && name.test(key));
}

/** What a payload holds where a list should be. */
export function listOf<Item>(value: Item[] | string | null | undefined): Item[] {
  return Array.isArray(value) ? value.filter(Boolean) : [];
}
