import { ThoughtGraphError } from "../error.js";
import type { ComparisonRow } from "./types.js";

const FORMAT = "thoughtgraph-comparison";
const VERSION = 1;

/** @internal */
export interface SavedTrial {
  /** Of the problem, so that a row is never taken for another problem of the same id. */
  fingerprint: string;
  row: ComparisonRow;
  /** The saved run, while it can go on. */
  run?: string;
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * FNV-1a of the JSON text: it catches a mix-up, and no more is asked of it.
 * @internal
 */
export function fingerprintOf(value: object): string {
  const text = JSON.stringify(value, withSortedKeys);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}

/** @internal */
export function writeSaved(trials: SavedTrial[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, trials });
}

function isTrial(trial: SavedTrial | null): boolean {
  const row = trial?.row;
  if (!trial || !row?.usage) return false;
  const { replies, promptTokens, completionTokens, cost } = row.usage;
  return (
    [trial.fingerprint, trial.run ?? "", row.method, row.problem].every((text) => typeof text === "string") &&
    [replies, promptTokens, completionTokens, cost].every(Number.isFinite) &&
    typeof row.solved === "boolean" &&
    (row.status === "waiting" || (["done", "incomplete", "failed"].includes(row.status) && Number.isFinite(row.error)))
  );
}

/** @internal */
export function readSaved(text: string): SavedTrial[] {
  const refusal = (why: string) => new ThoughtGraphError("invalid_saved_comparison", `options.saved ${why}`);
  let saved: { format?: unknown; version?: unknown; trials?: unknown } | null;
  try {
    saved = JSON.parse(text);
  } catch {
    throw refusal("is not JSON text, or is cut short");
  }
  if (saved?.format !== FORMAT) throw refusal("is not a saved comparison");
  if (saved.version !== VERSION) {
    throw refusal(`has version ${saved.version}, and this release reads version ${VERSION}. Update thoughtgraph`);
  }
  if (!Array.isArray(saved.trials) || !saved.trials.every(isTrial)) throw refusal("is damaged");
  return saved.trials;
}
