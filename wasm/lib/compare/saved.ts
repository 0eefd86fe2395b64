import { ThoughtGraphError } from "../error.js";
import type { Usage } from "../problems.js";
import type { ComparisonRow } from "./types.js";

const FORMAT = "thoughtgraph-comparison";
const VERSION = 1;

/** @internal */
export type TrialName = Pick<ComparisonRow, "method" | "problem">;

/** @internal */
export type Tokens = Pick<Usage, "promptTokens" | "completionTokens">;

/** @internal */
export interface Outcome {
  row: ComparisonRow;
  /** Those of the replies that `row.usage.unpriced` counts, which a budget takes at today's prices. */
  unpricedTokens?: Tokens;
}

/** @internal */
export interface SavedTrial extends Outcome {
  /** Of the problem, so that a row is never taken for another problem of the same id. */
  fingerprint: string;
  /** The saved run, while it can go on. */
  run?: string;
}

/** @internal */
export const keyOf = ({ method, problem }: TrialName): string => JSON.stringify([method, problem]);

/**
 * A failed run is not: it goes on in the next call.
 * @internal
 */
export const isFinal = ({ status }: ComparisonRow): boolean => status === "done" || status === "incomplete";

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

/** @internal */
export function isOutcome(outcome: Partial<Outcome> | null): outcome is Outcome {
  const row = outcome?.row;
  if (!outcome || !row?.usage) return false;
  const { replies, promptTokens, completionTokens, cost, unpriced = 0 } = row.usage;
  const tokens = outcome.unpricedTokens ?? row.usage;
  const amounts = [
    replies,
    promptTokens,
    completionTokens,
    cost,
    unpriced,
    tokens.promptTokens,
    tokens.completionTokens,
  ];
  return (
    [row.method, row.problem].every((text) => typeof text === "string") &&
    amounts.every((amount) => Number.isFinite(amount) && amount >= 0) &&
    typeof row.solved === "boolean" &&
    (row.status === "waiting" || (["done", "incomplete", "failed"].includes(row.status) && Number.isFinite(row.error)))
  );
}

function isTrial(trial: SavedTrial | null): boolean {
  return isOutcome(trial) && [trial.fingerprint, trial.run ?? ""].every((text) => typeof text === "string");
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
