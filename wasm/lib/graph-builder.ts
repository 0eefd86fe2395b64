import type { Graph, GraphNode, Operation, OperationSettings } from "./graph.js";

/** A node is named after its operation, and follows the one before it, unless you say otherwise. */
interface Placement {
  id?: string;
  after?: readonly string[];
}

/** Writes a graph node by node. The type parameters are the names of the task's checks, scorers, selectors and steps. */
export class GraphBuilder<Check = string, Scorer = string, Selector = string, Step = string> implements Graph {
  readonly nodes: readonly GraphNode[];

  /** @internal */
  constructor(nodes: readonly GraphNode[] = []) {
    this.nodes = nodes;
  }

  /** Asks for the next step from each thought. */
  generate(settings?: Placement & OperationSettings<Check, Scorer, Selector, Step>["generate"]): this {
    return this.#add("generate", settings);
  }
  /** Asks for all the thoughts to be combined. */
  aggregate(settings?: Placement & OperationSettings<Check, Scorer, Selector, Step>["aggregate"]): this {
    return this.#add("aggregate", settings);
  }
  /** Asks for each thought to be corrected. */
  improve(settings?: Placement & OperationSettings<Check, Scorer, Selector, Step>["improve"]): this {
    return this.#add("improve", settings);
  }
  score(settings?: Placement & OperationSettings<Check, Scorer, Selector, Step>["score"]): this {
    return this.#add("score", settings);
  }
  /** Checks each thought, and has one that fails corrected. */
  validateAndImprove(
    settings?: Placement & OperationSettings<Check, Scorer, Selector, Step>["validate_and_improve"],
  ): this {
    return this.#add("validate_and_improve", settings);
  }
  keepBestN(settings?: Placement & OperationSettings["keep_best_n"]): this {
    return this.#add("keep_best_n", settings);
  }
  /** Drops the thoughts that failed their last check. */
  keepValid(settings?: Placement): this {
    return this.#add("keep_valid", settings);
  }
  /** Picks among the thoughts, or makes new ones, in code. */
  selector(settings: Placement & { by: Selector }): this {
    return this.#add("selector", settings);
  }
  /** Grades each thought, which changes nothing in the run. */
  groundTruth(settings: Placement & { check: Check }): this {
    return this.#add("ground_truth", settings);
  }
  /** Runs a graph for each thought. */
  map(each: (graph: this) => Graph, settings?: Placement): this {
    return this.#add("map", { ...settings, graph: this.#inner(each) });
  }
  /** Merges the thoughts in pairs until one is left. */
  reduce(pair: (graph: this) => Graph, settings?: Placement): this {
    return this.#add("reduce", { ...settings, graph: this.#inner(pair) });
  }
  /** Runs a graph on its own output until a thought passes the check, at most `times` times. */
  repeat(settings: Placement & { until: Check; times: number }, round: (graph: this) => Graph): this {
    return this.#add("repeat", { ...settings, graph: this.#inner(round) });
  }

  #inner(build: (graph: this) => Graph): Graph {
    return build(new GraphBuilder() as this);
  }

  #add(op: Operation, settings: object = {}): this {
    const earlier = this.nodes.filter((node) => node.op === op).length;
    const node = { id: earlier === 0 ? op : `${op}${earlier + 1}`, op, ...settings } as GraphNode;
    return new GraphBuilder([...this.nodes, node]) as this;
  }
}
