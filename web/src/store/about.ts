import type { Budget, Result } from "thoughtgraph";
import type { Correction } from "thoughtgraph/files";
import type { Decision } from "../merge/decisions";
import type { Edit } from "../run/edits";

/** What the playground knows of a run beside the run itself. It is stored and exported: add only optional keys. */
export interface RunLabels {
  title: string;
  /** For documents that are plain strings. */
  documentNames?: string[];
  /** The names of its rows' columns, or of its fields, where an object would not keep their order. */
  columnOrder?: string[];
  /** If it is a trial on the first few documents or rows: how many there were in all. */
  trialOf?: number;
  /** Where its replies have come from, in words. */
  sources: string[];
  /** Whether any reply is from the simulated model. */
  simulated: boolean;
  budget: Budget;
  /** Of the review of a merge, the latest last. */
  decisions?: Decision[];
  /** To the cells of a table, the latest last. */
  corrections?: Correction[];
  /** The replies that the user has edited. */
  edits?: Edit[];
  /** How many of the run's replies are edits and undoings, which nobody paid for. */
  editCount?: number;
}

/** The `about` of a run's journal, which is enough to list it. */
export interface RunAbout extends RunLabels {
  status: Result["status"];
  replies: number;
}

/** What stands in for a budget that cannot be read. It lets nothing be spent until the user sets another. */
export const NOTHING_TO_SPEND: Budget = { replies: 0 };

/** For a budget from a file or the browser's storage. */
export function budgetFrom(given: unknown): Budget {
  const isLimit = ([unit, amount]: [string, unknown]) =>
    ["replies", "tokens", "cost"].includes(unit) && typeof amount === "number" && amount >= 0;
  const isBudget = typeof given === "object" && given && !Array.isArray(given) && Object.entries(given).every(isLimit);
  return isBudget ? given : NOTHING_TO_SPEND;
}
