import type { ModelRequest } from "../types.js";
import { abortable } from "./waiting.js";

/** One request's place in the line for a server. */
export interface Place {
  /** How many requests may be open, this one included. */
  connections: number;
  /** Its own tokens, and how many all open requests may have together. One request alone always has room. */
  tokens: number;
  room(): number;
  /** The most tokens that were open beside it at one time. The line sets this. */
  beside: number;
}

interface Line {
  open: Set<Place>;
  waiting: Map<Place, () => void>;
}

/** By origin, so that all models on one server share its connections. */
const lines = new Map<string, Line>();

export const inBrowser = (): boolean => "document" in globalThis || "importScripts" in globalThis;

/** A browser opens six HTTP/1.1 connections to a host and holds back the rest, which would look like a stall. */
export function defaultConnections(url: URL): number {
  return inBrowser() && url.protocol === "http:" ? 6 : Infinity;
}

function advance({ open, waiting }: Line): void {
  for (const [next, admit] of waiting) {
    const all = [...open, next];
    const tokens = all.reduce((sum, place) => sum + place.tokens, 0);
    if (open.size > 0 && (open.size >= next.connections || all.some((place) => tokens > place.room()))) return;
    waiting.delete(next);
    open.add(next);
    for (const place of all) place.beside = Math.max(place.beside, tokens - place.tokens);
    admit();
  }
}

/** Runs `work` once `origin` has a connection and room for it. First come, first served. */
export async function inTurn(
  origin: string,
  place: Place,
  { signal, onQueued }: Pick<ModelRequest, "signal" | "onQueued">,
  work: () => Promise<void>,
): Promise<void> {
  const line = lines.get(origin) ?? { open: new Set(), waiting: new Map() };
  lines.set(origin, line);
  const admitted = new Promise<void>((resolve) => line.waiting.set(place, resolve));
  advance(line);
  const isQueued = !line.open.has(place);
  try {
    if (isQueued) onQueued?.(true);
    await abortable(admitted, signal);
    if (isQueued) onQueued?.(false);
    await work();
  } finally {
    line.waiting.delete(place);
    line.open.delete(place);
    advance(line);
    if (line.open.size === 0) lines.delete(origin);
  }
}
