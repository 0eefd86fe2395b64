import { invalidArgument } from "../error.js";
import type { Model, ModelRequest, Note, Reply } from "../types.js";

/** A `Model` that always gives a whole `Reply`. */
export interface Adapter {
  (request: ModelRequest): Promise<Reply>;
  /** Every adapter of this package has it. It asks the server each time, and throws only for an abort. */
  limits?: Model["limits"];
}

export interface ModelOptions {
  /** A system prompt for every request. */
  system?: string;
  /** Sent only if set, because many models refuse it. */
  temperature?: number;
  /** The most tokens in one reply, reasoning included. A request's own `maxTokens` can only lower it. */
  maxTokens?: number;
  /** True unless given. */
  stream?: boolean;
  /** Whether a request's `schema` is sent. True unless given. Some reasoning models do worse under one. */
  schemas?: boolean;
  /** Further attempts after a failure that may pass. 10 unless given. */
  maxRetries?: number;
  /** The first wait, which doubles up to 16 times its length, or 64 for a rate limit. 500 unless given. */
  retryDelayMs?: number;
  /** If the provider asks for a longer wait, the request fails at once. Two minutes unless given. */
  maxRetryAfterMs?: number;
  /** The longest silence in one attempt. Five minutes unless given. */
  idleTimeoutMs?: number;
  /** The longest time for one attempt. Thirty minutes unless given. */
  timeoutMs?: number;
  /** Unless given, the first warning of each code goes to the console. */
  onWarning?: (warning: Note) => void;
}

export interface HttpOptions extends ModelOptions {
  model: string;
  apiKey?: string;
  baseURL?: string;
  headers?: Record<string, string>;
  /** More fields for the request's body, such as `reasoning_effort`. A format set here replaces any `schema`. */
  extraBody?: Record<string, unknown>;
  /** Requests open to this origin at once. Unless given: 6 for `http:` in a browser, else no limit. */
  maxConnections?: number;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export function checkAtLeast(name: string, value: unknown, least: number): void {
  if (value === undefined || (typeof value === "number" && value >= least)) return;
  throw invalidArgument(`${name} must be a number, ${least} or more`);
}

export function checkModelOptions(options: ModelOptions): void {
  for (const name of ["temperature", "maxRetries", "retryDelayMs", "maxRetryAfterMs"] as const) {
    checkAtLeast(name, options[name], 0);
  }
  for (const name of ["maxTokens", "idleTimeoutMs", "timeoutMs"] as const) checkAtLeast(name, options[name], 1);
}

export function checkHttpOptions(options: HttpOptions): void {
  if (typeof options?.model !== "string" || !options.model.trim()) throw invalidArgument("model must name a model");
  // What `fetch` says of a bad header quotes it, so that must never be reached.
  const { apiKey } = options;
  if (apiKey != null && (typeof apiKey !== "string" || /[^ -~]/.test(apiKey.trim()))) {
    throw invalidArgument("apiKey must be one line of ASCII text. Copy the key again");
  }
  try {
    new Headers(options.headers);
  } catch {
    throw invalidArgument("headers must hold valid HTTP header names and values");
  }
  checkAtLeast("maxConnections", options.maxConnections, 1);
}

/** The address of the API, which `baseURL` may give with `path` at its end. */
export function apiBase(baseURL: string | undefined, path: string): URL {
  const url = endpoint(baseURL, path);
  url.pathname = url.pathname.slice(0, -path.length);
  return url;
}

/** Keeps the query of `baseURL`, and forgives one that already ends with `path`. */
export function endpoint(baseURL: string | undefined, path: string): URL {
  let url: URL | undefined;
  try {
    url = new URL(baseURL ?? "");
  } catch {
    // Reported below, without the text, which may hold a key.
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalidArgument("baseURL must be an address that starts with http:// or https://");
  }
  if (url.username || url.password) throw invalidArgument("baseURL must hold no password. Use apiKey or headers");
  const base = url.pathname.replace(/\/+$/, "");
  url.pathname = base.endsWith(path) ? base : base + path;
  return url;
}
