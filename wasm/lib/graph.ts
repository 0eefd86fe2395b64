interface NodeBase {
  /** Letters, digits, `_` and `-`; unique within its graph. */
  id: string;
  /** Earlier nodes, or `"input"`. Unless given, the node before this one. */
  after?: readonly string[];
}

interface Sampled<Step> {
  /** Which of the task's steps to ask. Unless given, the one that is named after the kind of request. */
  step?: Step;
  /** How many replies to ask for. 1 unless given. */
  samples?: number;
  /** How often to ask again, with the reason, when no reply can be used. 2 unless given. */
  retries?: number;
}

interface Making<Check, Selector, Step> extends Sampled<Step> {
  /** A thought that fails this check is rejected. */
  check?: Check;
  /** Does the step in code when no reply can be used. */
  fallback?: Selector;
  /** The run can end `done` although no reply could be used here. */
  optional?: boolean;
}

/** The settings of each operation. The type parameters are the names of the task's checks, scorers, selectors and steps. */
export interface OperationSettings<Check = string, Scorer = string, Selector = string, Step = string> {
  /** With `together`, the check sees all the thoughts of one reply. */
  generate: Making<Check, Selector, Step> & { branches?: number; together?: boolean };
  aggregate: Making<Check, Selector, Step> & { together?: boolean };
  improve: Making<Check, Selector, Step>;
  /** By the model, unless `by` names a scorer. */
  score: Sampled<Step> & { by?: Scorer; together?: boolean; optional?: boolean };
  /** By the model, unless `check` names a check. `tries` is 3 unless given; 0 only validates. */
  validate_and_improve: Sampled<Step> & {
    check?: Check;
    tries?: number;
    /** The step that corrects. `"improve"` unless given. */
    repair?: Step;
    /** Makes cases whose `expected` is the right verdict. A judge that misses one is not believed. */
    controls?: Selector;
  };
  keep_best_n: { n?: number; best?: "highest" | "lowest" };
  keep_valid: Record<never, never>;
  selector: { by: Selector };
  ground_truth: { check: Check };
  map: { graph: Graph };
  /** `root`, if given, makes the last merge. */
  reduce: { graph: Graph; root?: Graph };
  repeat: { graph: Graph; until: Check; times: number };
}

export type Operation = keyof OperationSettings;

export type GraphNode = { [Op in Operation]: NodeBase & { op: Op } & OperationSettings[Op] }[Operation];

/** A graph of operations, as JSON data. Its output is that of its last node. */
export interface Graph {
  nodes: readonly GraphNode[];
}
