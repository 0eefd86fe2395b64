// The tasks that users have defined.
import type { Core } from "./core.js";
import { invalidArgument } from "./error.js";
import type { JsonTaskDefinition, OwnTask, TaskDefinition } from "./task-definition.js";
import type { State } from "./types.js";

/** @internal */
export type Code = TaskDefinition<unknown, State>;

/** @internal */
export interface Defined {
  code?: Code;
  json?: JsonTaskDefinition;
}

/** @internal */
export const GROUPS = ["checks", "scorers", "selectors"] as const;
const KEYS: string[] = [
  "name",
  "start",
  "steps",
  "prompter",
  "parser",
  "graph",
  "answer",
  "evidence",
  "notes",
  ...GROUPS,
];

const byHandle = new WeakMap<object, Defined>();
const latestByName = new Map<string, Defined>();

function checkCode(code: Code): void {
  const checkKeys = (holder: object, name: string, keys: string[]) => {
    const unknown = Object.keys(holder).find((key) => !keys.includes(key));
    if (unknown) throw invalidArgument(`${name} has the unknown key "${unknown}"; it takes ${keys.join(", ")}`);
  };
  const require = (ok: boolean, key: string, what: string) => {
    if (!ok) throw invalidArgument(`definition.${key} must be ${what}`);
  };
  const requireFunction = (value: unknown, key: string) => require(typeof value === "function", key, "a function");

  checkKeys(code, "definition", KEYS);
  for (const key of ["start", "answer"] as const) requireFunction(code[key], key);
  for (const key of ["evidence", "notes"] as const) if (code[key] !== undefined) requireFunction(code[key], key);
  for (const key of code.steps ? (["steps", "graph"] as const) : (["prompter", "parser", "graph"] as const)) {
    require(Object(code[key]) === code[key], key, key === "prompter" ? "given, unless there are `steps`" : "given");
  }
  for (const group of GROUPS) {
    for (const [name, each] of Object.entries(code[group] ?? {})) requireFunction(each, `${group}.${name}`);
  }
  for (const [name, step] of Object.entries(code.steps ?? {})) {
    requireFunction(step?.request, `steps.${name}.request`);
    checkKeys(step, `definition.steps.${name}`, ["request", "read"]);
    if (step.read !== undefined) requireFunction(step.read, `steps.${name}.read`);
  }
}

/** @internal */
export function defineTask(core: Core, definition: Code | JsonTaskDefinition): OwnTask {
  const keys = Object(definition);
  const isJson = "prompts" in keys || ("steps" in keys && !("start" in keys || "answer" in keys));
  const inputKeys = core.call<string[] | null>("checkTask", definition?.name, isJson ? definition : null);
  if (!isJson) checkCode(definition as Code);
  const defined = isJson ? { json: JSON.parse(JSON.stringify(definition)) } : { code: definition as Code };
  const handle = { name: definition.name, ...(inputKeys && { inputKeys }) };
  byHandle.set(handle, defined);
  latestByName.set(definition.name, defined);
  return handle;
}

/**
 * What `defineTask` was given for a handle. For a name, or a copy of a handle, the latest definition of that name.
 * @internal
 */
export function definitionOf(task: string | OwnTask | undefined): Defined | undefined {
  return typeof task === "object" ? (byHandle.get(task) ?? latestByName.get(task?.name)) : latestByName.get(task ?? "");
}

/**
 * The problem as the core takes it: with its task by name, and a JSON task's definition, so that it stands alone.
 * @internal
 */
export function plainProblem(problem: unknown): { problem: unknown; defined?: Defined } {
  const { task } = Object(problem) as { task?: string | OwnTask };
  const defined = definitionOf(task);
  if (!defined) return { problem };
  const name = typeof task === "object" ? task.name : task;
  return { problem: { definition: defined.json, ...(problem as object), task: name }, defined };
}
