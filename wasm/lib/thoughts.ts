import type { Operation } from "./graph.js";
import type { Note, Span, State } from "./types.js";

interface Placed {
  /** Comes from the place in the graph, so it is the same whatever order replies arrive in. */
  id: string;
  /** The same for all the samples of one prompt, and for the thoughts that they make. */
  step: string;
  /** The ids of the thoughts that it works from. */
  parents: string[];
}

/** Something that a run asks. */
export interface RunRequest extends Placed {
  operation: Operation;
  /** Which prompt it is; or `"check"`, for a check of your own task that takes time. */
  kind: "generate" | "aggregate" | "improve" | "score" | "validate" | "check";
  /** For a check, its states as JSON. */
  prompt: string;
  /** The check's name. */
  check?: string;
  reply?: string;
  /** Where in the reply the answer stood. */
  span?: Span;
  /** From reading the reply. Absent while the request waits. */
  notes?: Note[];
}

export interface Thought extends Placed {
  operation: Operation | "input";
  /** `beaten`: another was chosen. `rejected`: its reply could not be read, or failed the step's check. */
  status: "kept" | "beaten" | "rejected" | "waiting";
  kept: boolean;
  /** Absent while it waits, or if its reply could not be read. */
  state?: State;
  score?: number;
  valid?: boolean;
  /** Only in a reference graph: whether it matched the known answer. */
  solved?: boolean;
  /** The request that made it. Absent for a thought that code made. */
  requestId?: string;
  prompt?: string;
  reply?: string;
  span?: Span;
  notes: Note[];
}

/** A graph that the paper's code saved. It has no edges, prompts or replies. */
export interface ReferenceGraph {
  thoughts: Thought[];
  usage: { promptTokens: number; completionTokens: number; cost: number };
}
