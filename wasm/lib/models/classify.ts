import { Failure, type ModelErrorCode } from "./failure.js";
import { retryAfterMs, waitInWordsMs } from "./retry-wait.js";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The message in any provider's error body. */
function messageIn(body: unknown): string | undefined {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return messageIn(body[0]);
  if (!body || typeof body !== "object") return undefined;
  const { error, message, detail, metadata } = body as Record<string, unknown>;
  const own = [error, message, detail].find((field) => typeof field === "string");
  // OpenRouter says only "Provider returned error", and keeps the reason here.
  const upstream = (metadata as { raw?: unknown } | undefined)?.raw;
  if (own && typeof upstream === "string") return `${own}: ${upstream}`;
  return typeof message === "string" ? message : (own ?? (Array.isArray(error) ? undefined : messageIn(error)));
}

const SPENT =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)|"quotaId":\s*"[^"]*PerDay|credit balance is too low|specified \w* ?API usage limits|Key limit exceeded/;
const DAILY_LIMIT = /(tokens|requests) per day|-per-day|daily (\w+ )?(limit|quota)/i;
/** OpenRouter sets credit aside for each request under way, and gives it back afterwards. */
const CREDIT_IN_USE = /in_flight_budget_exhausted|in-flight requests/;
/** llama-server's words when its slots together overflow. It has others for one prompt that is too long. */
const CONTEXT_FULL = /Context size has been exceeded/i;
const REACHED_CAP = /try again with higher max_|output limit was reached|max completion tokens reached/i;
const BAD_KEY = /API_KEY_INVALID|invalid_api_key|API key (not valid|expired)|incorrect API key/i;
const TOO_LONG =
  /context[ _](length|size|window|limit)|prompt is too long|input token count|request too large|maximum model length/i;
const NO_MODEL = /model_not_found|(invalid|unknown|not a valid) model|model.{0,100}(not found|not exist|decommission)/i;
const FILTERED = /"code":\s*"(content_filter|content_policy_violation|invalid_prompt)"|"flagged_input"/;

function codeOf(status: number, body: string): ModelErrorCode {
  if (status === 402 && CREDIT_IN_USE.test(body)) return "rate_limited";
  if (status === 402 || SPENT.test(body)) return "quota_exhausted";
  if ([403, 413, 429].includes(status) && DAILY_LIMIT.test(body) && !/per[ -]min/i.test(body)) return "quota_exhausted";
  if (CONTEXT_FULL.test(body)) return "provider_error";
  if (status === 401 || status === 403 || BAD_KEY.test(body)) return "bad_key";
  if (status === 413 || TOO_LONG.test(body)) return "prompt_too_long";
  if (status === 429) return "rate_limited";
  if (status === 408) return "timeout";
  if (status === 409 || status >= 500) return "provider_error";
  return NO_MODEL.test(body) || (status === 404 && /\bmodel\b/i.test(body)) ? "unknown_model" : "bad_request";
}

function failure(what: string, status: number, body: string, headers?: Headers): Failure {
  const code = codeOf(status, body);
  const verdict = headers?.get("x-should-retry");
  const mayPass = code === "rate_limited" || code === "timeout" || code === "provider_error";
  const hopeless = code === "bad_key" || code === "quota_exhausted" || verdict === "false";
  const said = messageIn(parseJson(body)) ?? body;
  const contextFull = CONTEXT_FULL.test(body);
  return new Failure(code, what, {
    status,
    said,
    labels: body.match(/(?<="(?:code|param)": ?")[^"]+/g) ?? [],
    retryable: !hopeless && (mayPass || verdict === "true"),
    retryAfterMs: retryAfterMs(headers, body),
    waitInWordsMs: waitInWordsMs(said),
    busy: code === "rate_limited" || contextFull,
    contextFull,
    reachedCap: REACHED_CAP.test(body),
    filtered: FILTERED.test(body),
  });
}

export function httpFailure(status: number, body: string, headers?: Headers): Failure {
  return failure(`answered ${status}`, status, body, headers);
}

/** For an error inside a 200. Its code or type stands in for the status. */
export function embeddedFailure(error: unknown): Failure {
  const body = JSON.stringify({ error });
  const types = [
    [/rate_limit|RESOURCE_EXHAUSTED/, 429],
    [/overloaded_error/, 529],
    [/authentication_error|permission_error/, 401],
    [/not_found_error/, 404],
    [/invalid_request_error|json_validate_failed/, 400],
  ] as const;
  const stated = Number(/"(?:code|status|status_code)":"?([45]\d\d)\b/.exec(body)?.[1]);
  return failure("reported an error", stated || (types.find(([type]) => type.test(body))?.[1] ?? 500), body);
}

/** For what `fetch` or a body's reader throws. Browsers give no reason; Node gives one in `cause`. */
export function networkFailure(error: unknown, connected: boolean): Failure {
  let inner = error as { message?: string; code?: string; cause?: unknown } | undefined;
  for (let depth = 0; depth < 4 && inner?.cause; depth++) inner = inner.cause as typeof inner;
  const code = String(inner?.code ?? "");
  const facts = { said: String(inner?.message || code), retryable: true };
  if (/(HEADERS|BODY)_TIMEOUT/.test(code)) return new Failure("timeout", "went silent", facts);
  if (connected || /UND_ERR_SOCKET|ECONNRESET|EPIPE/.test(code)) {
    return new Failure("network", "dropped the connection", facts);
  }
  return new Failure("network", "could not be reached", { ...facts, unreached: true });
}
