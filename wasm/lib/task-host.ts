// The other end of wasm/bridge/host_task.cpp.
import type { Host } from "./core.js";
import { ThoughtGraphError } from "./error.js";
import { GraphBuilder } from "./graph-builder.js";
import { type Code, type Defined, definitionOf, GROUPS } from "./own-tasks.js";
import type { AnyProblem } from "./problems.js";
import type { StepDefinition } from "./task-definition.js";
import type { Note, State } from "./types.js";

type Functions = Record<string, (...args: unknown[]) => unknown>;
type Call = [kind: string, name: string, args: unknown[]];

const FIVE_METHODS = {
  generate: ["generatePrompt", "parseGenerateAnswer"],
  aggregate: ["aggregationPrompt", "parseAggregationAnswer"],
  improve: ["improvePrompt", "parseImproveAnswer"],
  score: ["scorePrompt", "parseScoreAnswer"],
  validate: ["validationPrompt", "parseValidationAnswer"],
} as const;

function verdictFrom(verdict: unknown): { ok: boolean; message?: string } {
  if (typeof verdict === "boolean") return { ok: verdict };
  if (typeof verdict === "string") return { ok: false, message: verdict };
  throw new Error(`a check must give true, false, or a string that says what is wrong, not ${JSON.stringify(verdict)}`);
}

/** Undefined for anything else. Its failure is reported where it is awaited, if at all. */
function asPromise(result: unknown): Promise<unknown> | undefined {
  if (typeof (result as Promise<unknown> | undefined)?.then !== "function") return undefined;
  const promise = Promise.resolve(result);
  promise.catch(() => {});
  return promise;
}

function immediate<T>(result: T, name: string): T {
  if (asPromise(result)) throw new Error(`${name} returned a promise; only checks may take time`);
  return result;
}

/**
 * A task's JavaScript code, for one run.
 * @internal
 */
export class TaskHost implements Host {
  #defined: Defined | undefined;
  #input: unknown;
  /** Checks that are no `async` functions, and yet have returned a promise. */
  readonly #slow = new Set<string>();
  /** Those promises, by the check's name and states. */
  readonly #started = new Map<string, Promise<unknown>>();

  /** Without a definition, it takes the latest one of the name that its run has. */
  constructor(defined?: Defined) {
    this.#defined = defined;
  }

  /** For another run of the same definition. */
  fresh(): TaskHost {
    return new TaskHost(this.#defined);
  }

  serve([kind, name, args]: Call): unknown {
    if (kind === "plan") return this.#plan(name, args[0] as AnyProblem);
    const code = this.#defined?.code as Required<Code>;
    const states = args[0] as State[];
    switch (kind) {
      case "request":
        return immediate(code.steps[name].request(states, { input: this.#input, branches: args[1] as number }), name);
      case "read":
        return this.#read(name, code.steps[name], states, args[1] as string, args[2]);
      case "checks":
        return this.#check(name, code, states);
      case "scorers":
        return states.map((state) => code.scorers[name](state, states));
      case "selectors":
        return this.#select(name, code, states);
      case "conclude":
        return {
          answer: code.answer(states[0], states),
          evidence: code.evidence?.(states[0], states, { input: this.#input }),
          notes: code.notes?.(states[0], states, { input: this.#input }),
        };
      default:
        return immediate((code[kind as "prompter" | "parser"] as Functions)[name](...args), name);
    }
  }

  /** The reply to a check that the run handed out as a request. */
  async finishCheck(name: string, statesJson: string): Promise<string> {
    const checks = this.#defined?.code?.checks;
    if (!checks?.[name])
      throw new ThoughtGraphError("unknown_task", `The run needs its task's code, for the check "${name}"`);
    const states: State[] = JSON.parse(statesJson);
    const key = name + JSON.stringify(states);
    const started = this.#started.get(key);
    this.#started.delete(key);
    try {
      return JSON.stringify(verdictFrom(await (started ?? checks[name](states[0], states))));
    } catch (cause) {
      throw new ThoughtGraphError("task_error", `The check "${name}" failed: ${cause}`, { cause });
    }
  }

  #plan(name: string, { input, method = "auto" }: AnyProblem): object | null {
    this.#defined ??= definitionOf(name);
    const code = this.#defined?.code;
    if (!code) return null;
    if (method !== "auto") throw new Error(`it has one graph, and no method "${method}"`);
    this.#input = input;
    const lacking = Object.entries(FIVE_METHODS).filter(
      ([, [prompt, parse]]) => !code.prompter?.[prompt] || !code.parser?.[parse],
    );
    return {
      start: code.start(input),
      graph: typeof code.graph === "function" ? code.graph(new GraphBuilder(), input) : code.graph,
      missingPrompts: lacking.map(([purpose]) => purpose),
      steps: Object.entries(code.steps ?? {}).map(([name, step]) => ({ name, reads: step.read !== undefined })),
      ...Object.fromEntries(GROUPS.map((group) => [group, Object.keys(code[group] ?? {})])),
    };
  }

  #read(name: string, step: StepDefinition<unknown>, states: State[], reply: string, value: unknown): object {
    const notes: Note[] = [];
    const note = (code: string, message: string) => void notes.push({ code, message });
    return { result: immediate(step.read?.(reply, { input: this.#input, states, value, note }), name), notes };
  }

  /** Null has the run hand the check out as a request, so that only the driver starts it. */
  #check(name: string, { checks }: Required<Code>, states: State[]): object | null {
    if (this.#slow.has(name) || Object.prototype.toString.call(checks[name]) === "[object AsyncFunction]") return null;
    const result = checks[name](states[0], states);
    const promise = asPromise(result);
    if (!promise) return verdictFrom(result);
    this.#slow.add(name);
    this.#started.set(name + JSON.stringify(states), promise);
    return null;
  }

  /** A state that comes back as it was is the same thought, and one that was changed is a new one. */
  #select(name: string, { selectors }: Required<Code>, states: State[]): unknown {
    const given = new Map(states.map((state, index) => [state, { index, json: JSON.stringify(state) }]));
    const picked = immediate(selectors[name](states, { input: this.#input }), name);
    const placeOf = (state: State) => {
      const same = given.get(state);
      return same && same.json === JSON.stringify(state) ? same.index : state;
    };
    return Array.isArray(picked) ? picked.map(placeOf) : picked;
  }
}
