import { abortable } from "./waiting.js";

interface Line {
  open: number;
  waiting: Set<{ limit: number; admit(): void }>;
}

/** By origin, so that all models on one server share its connections. */
const lines = new Map<string, Line>();

/** A browser opens six HTTP/1.1 connections to a host and holds back the rest, which would look like a stall. */
export function defaultConnections(url: URL): number {
  const inBrowser = "document" in globalThis || "importScripts" in globalThis;
  return inBrowser && url.protocol === "http:" ? 6 : Infinity;
}

function advance(line: Line): void {
  for (const next of line.waiting) {
    if (line.open >= next.limit) return;
    line.waiting.delete(next);
    line.open++;
    next.admit();
  }
}

/** Runs `work` once fewer than `limit` requests to `origin` are open. First come, first served. */
export async function inTurn(
  origin: string,
  limit: number,
  signal: AbortSignal | undefined,
  work: () => Promise<void>,
): Promise<void> {
  const line = lines.get(origin) ?? { open: 0, waiting: new Set() };
  lines.set(origin, line);
  const place = { limit, admit() {} };
  const admitted = new Promise<void>((resolve) => {
    place.admit = resolve;
  });
  line.waiting.add(place);
  advance(line);
  try {
    await abortable(admitted, signal);
    await work();
  } finally {
    if (!line.waiting.delete(place)) line.open--;
    advance(line);
    if (line.open === 0) lines.delete(origin);
  }
}
