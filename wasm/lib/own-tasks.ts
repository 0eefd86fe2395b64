// The other end of wasm/bridge/host_task.cpp.
import type { Core } from "./core.js";
import { invalidArgument, ThoughtGraphError } from "./error.js";
import { GraphBuilder } from "./graph-builder.js";
import type { AnyProblem } from "./problems.js";
import type { JsonTaskDefinition, OwnTask, TaskDefinition } from "./task-definition.js";
import type { State } from "./types.js";

type Code = TaskDefinition<unknown, State, unknown, string, string, string>;
type Functions = Record<string, (...args: unknown[]) => unknown>;

interface Defined {
  code?: Code;
  json?: JsonTaskDefinition;
  /** Checks that the run started and has handed out as requests, by name and states. */
  started: Map<string, Promise<unknown>>;
}

const STEPS = {
  generate: ["generatePrompt", "parseGenerateAnswer"],
  aggregate: ["aggregationPrompt", "parseAggregationAnswer"],
  improve: ["improvePrompt", "parseImproveAnswer"],
  score: ["scorePrompt", "parseScoreAnswer"],
  validate: ["validationPrompt", "parseValidationAnswer"],
} as const;
const GROUPS = ["checks", "scorers", "selectors"] as const;
const KEYS: string[] = ["name", "start", "prompter", "parser", "graph", "answer", ...GROUPS];

/** All definitions by number, since a run keeps the one that it began with; and the latest of each name. */
const all: Defined[] = [];
const latest = new Map<string, number>();
let planned = -1;

function checkCode(code: Code): void {
  const unknown = Object.keys(code).find((key) => !KEYS.includes(key));
  if (unknown) throw invalidArgument(`definition has the unknown key "${unknown}"; it takes ${KEYS.join(", ")}`);
  const require = (ok: boolean, key: string, what: string) => {
    if (!ok) throw invalidArgument(`definition.${key} must be ${what}`);
  };
  for (const key of ["start", "answer"] as const) require(typeof code[key] === "function", key, "a function");
  for (const key of ["prompter", "parser", "graph"] as const) require(Object(code[key]) === code[key], key, "given");
  for (const group of GROUPS) {
    for (const [name, each] of Object.entries(code[group] ?? {}))
      require(typeof each === "function", `${group}.${name}`, "a function");
  }
}

/** @internal */
export function defineTask(core: Core, definition: Code | JsonTaskDefinition): OwnTask {
  const isJson = "prompts" in Object(definition);
  const inputKeys = core.call<string[] | null>("checkTask", {
    name: definition?.name,
    json: isJson ? definition : undefined,
  });
  if (!isJson) checkCode(definition as Code);
  const held = isJson ? { json: JSON.parse(JSON.stringify(definition)) } : { code: definition as Code };
  latest.set(definition.name, all.push({ ...held, started: new Map() }) - 1);
  core.host = serve;
  return { name: definition.name, ...(inputKeys && { inputKeys }) };
}

/**
 * The problem as the core takes it: with its task by name, and a JSON task's definition, so that it stands alone.
 * @internal
 */
export function plainProblem(problem: unknown): unknown {
  const { task } = Object(problem) as { task?: string | OwnTask };
  const name = typeof task === "object" ? task?.name : task;
  const defined = all[latest.get(name ?? "") ?? -1];
  return defined ? { definition: defined.json, ...(problem as object), task: name } : problem;
}

/**
 * The number of the definition for which a run was just made.
 * @internal
 */
export function takePlanned(): number {
  const task = planned;
  planned = -1;
  return task;
}

function plan(name: string, { input, method = "auto" }: AnyProblem): object | null {
  const task = latest.get(name) ?? -1;
  const code = all[task]?.code;
  if (!code) return null;
  planned = task;
  if (method !== "auto") throw new Error(`it has one graph, and no method "${method}"`);
  const lacking = Object.entries(STEPS).filter(([, [prompt, parse]]) => !code.prompter[prompt] || !code.parser[parse]);
  return {
    task,
    start: code.start(input),
    graph: typeof code.graph === "function" ? code.graph(new GraphBuilder(), input) : code.graph,
    missingPrompts: lacking.map(([step]) => step),
    ...Object.fromEntries(GROUPS.map((group) => [group, Object.keys(code[group] ?? {})])),
  };
}

function verdictFrom(verdict: unknown): { ok: boolean; message?: string } {
  if (typeof verdict === "boolean") return { ok: verdict };
  if (typeof verdict === "string") return { ok: false, message: verdict };
  throw new Error(`a check must give true, false, or a string that says what is wrong, not ${JSON.stringify(verdict)}`);
}

function serve([task, group, name, args]: [number | string, string, string, unknown[]]): unknown {
  if (typeof task === "string") return plan(task, args[0] as AnyProblem);
  const { code, started } = all[task] as Required<Defined>;
  const states = args[0] as State[];
  if (group === "answer") return code.answer(states[0], states);
  const functions = code[group as keyof Code] as Functions;
  if (group === "scorers") return states.map((state) => functions[name](state, states));
  if (group === "selectors") {
    // A state that comes back as it was is the same thought, and one that was changed is a new one.
    const given = new Map(states.map((state, index) => [state, { index, json: JSON.stringify(state) }]));
    const picked = functions[name](states);
    const placeOf = (state: State) =>
      given.get(state)?.json === JSON.stringify(state) ? given.get(state)?.index : state;
    return Array.isArray(picked) ? picked.map(placeOf) : picked;
  }
  const key = group === "checks" ? name + JSON.stringify(states) : "";
  const result = group === "checks" ? functions[name](states[0], states) : functions[name](...args);
  if (typeof (result as Promise<unknown> | undefined)?.then !== "function")
    return group === "checks" ? verdictFrom(result) : result;

  const promise = Promise.resolve(result);
  promise.catch(() => {}); // Its failure is reported when the request is answered.
  if (group !== "checks") throw new Error(`${name} returned a promise; only checks may take time`);
  started.set(key, promise);
  return null;
}

/**
 * The reply to a check that a run handed out as a request.
 * @internal
 */
export async function finishCheck(task: number, check: string, statesJson: string): Promise<string> {
  const defined = all[task];
  if (!defined?.code?.checks?.[check])
    throw new ThoughtGraphError("unknown_task", `The run needs its task's code, for the check "${check}"`);
  const states: State[] = JSON.parse(statesJson);
  const key = check + JSON.stringify(states);
  const started = defined.started.get(key);
  defined.started.delete(key);
  try {
    return JSON.stringify(verdictFrom(await (started ?? defined.code.checks[check](states[0], states))));
  } catch (cause) {
    throw new ThoughtGraphError("task_error", `The check "${check}" failed: ${cause}`, { cause });
  }
}
