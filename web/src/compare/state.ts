// What the page and the comparison's worker tell each other.
import type { Budget, Prices } from "thoughtgraph";
import type { CompareProblem, Comparison } from "thoughtgraph/compare";
import type { ModelKind } from "../models/settings";

export interface ComparedModel {
  kind: ModelKind;
  label: string;
  /** As in a ModelChoice. The first release did not store it. */
  identity?: string;
  /** A provider's URL and temperature, in words. */
  settings?: string;
}

/** The `about` of a comparison's journal. It is stored: add only optional keys. */
export interface About {
  title: string;
  methods: string[];
  /** Another model may not go on with it, since the rows would then mix two. */
  model: ComparedModel;
  /** Those that it last ran with. */
  prices?: Prices;
  /** The first release did not store it. */
  budget?: Budget;
}

export interface Experiment extends About {
  problems: CompareProblem[];
}

export type Table = Omit<Comparison, "saved">;

export interface Shown {
  id: string;
  about: About;
  task: string;
  table: Table;
}

/** What the tab that drives a comparison is doing. */
export interface Progress {
  /** `pausing` lasts until the replies under way are in. */
  phase: "idle" | "running" | "pausing";
  /** When the oldest request under way was sent. */
  waitingSince?: number;
  /** Why a request has to be sent again, and when it is. */
  retry?: { reason: string; at: number };
}

export interface State {
  shown?: Shown;
  /** Of this tab. */
  here: Progress;
  /** Of another tab that drives it. */
  elsewhere?: Progress;
  /** Why it stopped, or why the last thing that the user asked for was not done. */
  error?: string;
  isOverBudget?: boolean;
  /** Why a reload would lose some of what is shown. */
  whyUnsaved?: string;
}

export interface SourceSettings {
  model: ComparedModel;
  concurrency: number;
  prices?: Prices;
}

export function repliesIn({ rows }: Table): number {
  return rows.reduce((sum, { usage }) => sum + usage.replies, 0);
}

export function canGoOn({ rows }: Table): boolean {
  return rows.some(({ status }) => status === "waiting" || status === "failed");
}

/** Why `model` may not go on with a comparison that `begunWith` began. */
export function whyOtherModel(begunWith: ComparedModel, model: ComparedModel): string | undefined {
  if (model.kind !== begunWith.kind || model.label !== begunWith.label)
    return `To go on, pick ${begunWith.label} again.`;
  if (begunWith.identity === undefined || begunWith.identity === model.identity) return undefined;
  return `To go on, use ${begunWith.settings ?? "the same settings"} again.`;
}
