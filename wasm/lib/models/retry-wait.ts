import type { FailureFacts } from "./failure.js";

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The wait that a response asks for in a header or a field. */
export function retryAfterMs(headers: Headers | undefined, body: string): number | undefined {
  // OpenRouter repeats the header in the body, where a page can read it.
  const after = headers?.get("retry-after") || /"retry-after":\s*"?([\d.]+)/i.exec(body)?.[1];
  // A date is measured against the server's own clock where that can be read.
  const now = Date.parse(headers?.get("date") ?? "") || Date.now();
  return [
    Number(headers?.get("retry-after-ms") || undefined),
    Number(after) * 1000,
    Date.parse(after ?? "") - now,
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ].find((wait) => wait >= 0);
}

/** The wait in a message such as "Please try again in 1m2.5s" or "retry after 20 seconds". */
export function waitInWordsMs(message: string): number | undefined {
  const duration = /(?:try again|retry) (?:in|after) ((?:\d+(?:\.\d+)? ?[hms][a-z]* ?){1,3})/i.exec(message)?.[1];
  if (!duration) return undefined;
  let total = 0;
  for (const [, amount, unit] of duration.toLowerCase().matchAll(/([\d.]+) ?(milli|ms|[hms])/g)) {
    total += Number(amount) * (UNIT_MS[unit] ?? 1);
  }
  return total;
}

/** How long to wait before the next attempt, after `retries` earlier waits. */
export function waitMsAfter(facts: FailureFacts, retries: number, firstMs: number): number {
  // With the default settings, the waits for a limit add up to two minutes or more, so a per-minute one has passed.
  const ceiling = facts.busy ? 64 : 16;
  // The jitter keeps requests that failed together from coming back together.
  const backoff = firstMs * Math.min(2 ** retries, ceiling) * (1 - Math.random() / 4);
  // A wait in words is often a few milliseconds, and holds only if no other request comes first.
  return Math.ceil(facts.retryAfterMs ?? Math.max(facts.waitInWordsMs ?? 0, backoff));
}
