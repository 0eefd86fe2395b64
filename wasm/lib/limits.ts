// The core keeps the limits. This only spares it the copy of what is plainly far past one.
import { ThoughtGraphError } from "./error.js";
import type { Reply } from "./types.js";

const MB = 2 ** 20;

/**
 * The reply, cut to where it is still too long for the core to take.
 * @internal
 */
export function withinReach(reply: string | Reply): string | Reply {
  const text = typeof reply === "string" ? reply : reply?.text;
  if (typeof text !== "string" || text.length <= 8 * MB) return reply;
  const cut = text.slice(0, 8 * MB + 1);
  return typeof reply === "string" ? cut : { ...reply, text: cut };
}

/** @internal */
export function requireCrossable(bytes: number): void {
  if (bytes <= 256 * MB + 1024) return;
  const message = "An argument is larger than the limit of 32 MB for an input, and of 256 MB for a saved run";
  throw new ThoughtGraphError("limit_exceeded", message);
}
