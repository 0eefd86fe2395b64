import { ThoughtGraphError } from "../error.js";

const advice = {
  bad_key: "Check the API key, and that it may use this model.",
  quota_exhausted: "The quota or credit is spent. Add credit, raise the limit, or wait until it is renewed.",
  bad_request: "Check baseURL and the model's options.",
  unknown_model: "Check the model's name. A local server must have the model downloaded.",
  prompt_too_long: "Split the input into smaller parts, or use a model or server setting with a larger context.",
  network:
    "Check baseURL, and that the server is running. In a browser, the server must also allow this page's origin " +
    "(CORS), and the page needs your permission to reach a local server.",
  timeout: "For a slow or busy model, raise idleTimeoutMs or timeoutMs, or lower the concurrency.",
  rate_limited: "Lower the concurrency, or try again later.",
  provider_error: "The fault is on the provider's side. Try again later, or use another model.",
};

const SHARED_CONTEXT_ADVICE =
  "The server's slots share one context, which other requests have filled. Try again later, or give it a larger one.";

/** The `code` of a `ThoughtGraphError` that an adapter throws. */
export type ModelErrorCode = keyof typeof advice;

export interface FailureFacts {
  /** The server's or the runtime's own words. They may hold the key. */
  said?: string;
  /** The error's `code` and `param`, which may name what its message does not. */
  labels?: string[];
  status?: number;
  retryable?: boolean;
  retryAfterMs?: number;
  /** A wait that only the message states. */
  waitInWordsMs?: number;
  /** A limit is in the way, which may take a minute or more to pass. */
  busy?: boolean;
  /** The context that the server's slots share is full, though this prompt alone would fit. */
  contextFull?: boolean;
  /** Other requests of ours helped to fill it. */
  crowded?: boolean;
  /** The reply met its cap, which is a reply and not an error. */
  reachedCap?: boolean;
  /** The provider's filter turned the prompt down, which is a reply and not an error. */
  filtered?: boolean;
  /** There is no sign that a server is there. */
  unreached?: boolean;
}

/** Why one attempt failed. It never leaves an adapter: `publicError` makes what does. */
export class Failure {
  constructor(
    readonly code: ModelErrorCode,
    /** Follows the server's name in a sentence. */
    readonly what: string,
    readonly facts: FailureFacts = {},
  ) {}
}

/** Who is asked, and what no message may show. */
export interface Peer {
  name: string;
  secrets: string[];
}

/** The values of those headers or query parameters that look like credentials. */
export function secretsIn(entries: Iterable<[string, unknown]>): string[] {
  return [...entries]
    .filter(([name, value]) => typeof value === "string" && /auth|key|token|secret|cookie|sig/i.test(name))
    .map(([, value]) => String(value).replace(/^(Bearer|Basic) /i, ""));
}

const MAX_QUOTE = 400;

/** Makes another's words fit for a message. The key goes before the text is cut, so that no part of it stays. */
export function quote(said: string, { secrets }: Peer): string {
  let text = said;
  for (const secret of secrets.filter(Boolean).sort((a, b) => b.length - a.length)) {
    const escaped = JSON.stringify(secret).slice(1, -1);
    for (const form of [secret, encodeURIComponent(secret), escaped, escaped.replaceAll("/", "\\/")]) {
      text = text.replaceAll(form, "[key]");
    }
  }
  text = text.replace(/\b(sk-|gsk_|AIza)[\w*-]{16,}/g, "[key]").replace(/\s+/g, " ");
  return text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE)}…` : text.trim();
}

export function describe({ what, facts }: Failure, peer: Peer): string {
  const said = quote(facts.said ?? "", peer).replace(/\.$/, "");
  return `${peer.name} ${what}${said && `: ${said}`}.`;
}

/** It has no `cause`, since errors of `fetch` and of SDKs can hold the request's headers. */
export function publicError(failure: Failure, peer: Peer, attempts: number): ThoughtGraphError {
  const { waitInWordsMs = 0, retryAfterMs = waitInWordsMs, retryable, contextFull } = failure.facts;
  const sentences = [
    describe(failure, peer),
    attempts > 1 && `Tried ${attempts} times.`,
    retryable && retryAfterMs >= 1000 && `It asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s.`,
    contextFull ? SHARED_CONTEXT_ADVICE : advice[failure.code],
  ];
  return new ThoughtGraphError(failure.code, sentences.filter(Boolean).join(" "));
}
