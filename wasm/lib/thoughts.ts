import type { Operation } from "./graph.js";
import type { JsonSchema, Note, Span, State } from "./types.js";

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
  /** The shape of the reply, where it is data. */
  schema?: JsonSchema;
  /** The request asks for an opinion of other work. */
  role?: "judge";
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
  /** Absent if it has not been checked, or if its check had no verdict. */
  valid?: boolean;
  /** Only in a reference graph: whether it matched the known answer. */
  solved?: boolean;
  /** The request that made it. Absent for a thought that code made. */
  requestId?: string;
  /** Which of its step's requests that is, from 0. */
  sample?: number;
  /** Which of several thoughts from one reply or selector, from 0. */
  part?: number;
  prompt?: string;
  reply?: string;
  span?: Span;
  notes: Note[];
}

/** A node, and which use of it is meant. */
export interface StepLevel {
  node: string;
  operation: Operation;
  /** Which of the node's input thoughts, from 0; with more than one number where those are nested. */
  index?: number[];
  /** The first and the last of the parts that a `reduce` merges here. */
  range?: [number, number];
  /** The round of a `repeat`, or the try of a `validate_and_improve`, from 1. */
  round?: number;
  /** It tests the node's judge. */
  control?: true;
}

/** Where the `step` of a thought or a request stands in the graph. */
export interface RunStep {
  id: string;
  /** From the outermost node to its own. */
  path: StepLevel[];
}

/** A graph that the paper's code saved. It has no edges, prompts or replies. */
export interface ReferenceGraph {
  thoughts: Thought[];
  usage: { promptTokens: number; completionTokens: number; cost: number };
}
