// What passes between the page and the worker that holds the open run.
import type {
  AnyProblem,
  Budget,
  Coverage,
  MergeDecision,
  Prices,
  Result,
  RunRequest,
  RunStep,
  Thought,
} from "thoughtgraph";
import type { RunAbout, RunLabels } from "../store/about";
import type { Changes } from "../worker/changes";

/** Where a run comes from: the form, the browser's storage, or a file. */
export type Origin =
  { problem: AnyProblem; labels: RunLabels } | { id: string } | { text: string; name: string; budget: Budget };

/** A source of replies, less its model, which stays in the page. */
export interface SourceSettings {
  label: string;
  simulated: boolean;
  concurrency: number;
  prices?: Prices;
}

/** What a model is doing for a run. Times are those of `Date.now()`, which all tabs share. */
export interface Progress {
  /** `pausing` lasts until the replies under way are in. */
  phase: "idle" | "running" | "pausing";
  /** The requests that a model is at work on. */
  activeIds: string[];
  /** When the oldest of them was sent. */
  waitingSince?: number;
  /** Why a request has to be sent again, and when it is. */
  retry?: { reason: string; at: number };
}

/** Why the model stopped, unless the user paused it. */
export type Stop = { cause: "budget" | "storage" } | { cause: "failure"; message: string };

export interface StorageFault {
  /** `unavailable`: the page has no storage at all, and runs without. The others let no model work. */
  cause: "unavailable" | "full" | "deleted" | "other";
  message: string;
  /** Whether some of the run is only in this tab. */
  isUnsaved: boolean;
}

export interface RunState extends Progress {
  /** Under which it is saved. */
  id: string;
  about: RunAbout;
  stop?: Stop;
  fault?: StorageFault;
  /** Whether to leave now would lose a real model's work. */
  awaitsReplies: boolean;
  /** The progress is that of another tab, which this one follows. */
  elsewhere: boolean;
  /** This tab waits for that one to hand the run over. */
  takingOver: boolean;
}

export interface RunContent {
  thoughts: Thought[];
  requests: RunRequest[];
  steps: RunStep[];
  result: Result;
}

/** What the stored decisions make of a finished merge. */
export interface Review {
  /** Absent if no decision applies. */
  merge?: { answer: string; evidence: Coverage };
  applied: MergeDecision[];
  /** The subjects of decisions that were made on another result, before a reply was edited. */
  unmatched: string[];
  /** Why the decisions could not be applied. */
  failure?: string;
}

export interface Update {
  state: RunState;
  /** To the `RunContent`, if it may have changed. */
  changes?: Changes;
  /** The `Review`, if it has changed. As JSON, which the page reads several times faster than a copied object. */
  review?: string;
  /** What `answerSoFar()` gives, or `null`, if that has changed. As JSON too. */
  soFar?: string;
}
