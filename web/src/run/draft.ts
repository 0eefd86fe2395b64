// The form's text, and the way from it to a problem and back.
import type {
  AnyProblem,
  Document,
  Graph,
  InputDescription,
  NamedDocument,
  OptionDescription,
  ProblemOptions,
  Reading,
  TaskDescription,
  ThoughtGraph,
} from "thoughtgraph";
import { attempt } from "../attempt";
import { describeMethod, descriptionOf, findTask } from "../tasks";
import { documentsOf } from "./documents";
import type { NamedProblem } from "./examples";
import { describeOwnTask, OWN_TASK } from "./own-task";

/** It is stored as it is, so any change but a new optional key needs a new key in useDrafts.ts. */
export interface Draft {
  task: string;
  method: string;
  /** By the inputs' names. */
  fields: Record<string, string>;
  documents: NamedDocument[];
  /** Of a JSON task. */
  definition: string;
  options: Partial<Record<keyof ProblemOptions, string>>;
  reading?: Reading;
  graph?: Graph;
  /** The title of the example that the input still is. */
  example?: string;
}

/** What the form shows for a draft's `task`. */
export function formTask(name: string): TaskDescription {
  return findTask(name) ?? describeOwnTask();
}

export function takesDocuments(draft: Draft): boolean {
  return formTask(draft.task).inputs.some(({ kind }) => kind === "documents");
}

/** The options that affect the draft's method. */
export function optionsOf({ task, method }: Draft): OptionDescription[] {
  return formTask(task).options.filter((option) =>
    [option.method ?? method, ...(option.alsoFor ?? [])].includes(method),
  );
}

/** Those that the draft's method takes. What was typed into the others stays in the draft. */
export function inputsTaken({ method }: Draft, inputs: InputDescription[]): InputDescription[] {
  return inputs.filter(({ notFor }) => !notFor?.includes(method));
}

export function labelOf({ label, kind }: InputDescription): string {
  return kind === "items" ? `${label}, one to a line` : label;
}

function textOf(value: unknown, separator = "\n"): string {
  if (Array.isArray(value)) return value.map((item) => textOf(item)).join(separator);
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** Takes problems from links and files too, so it trusts no part to have its type. */
export function draftOf(named: NamedProblem): Draft {
  const { problem } = named;
  const task = descriptionOf(problem);
  const input: Record<string, unknown> = Object(problem.input);
  const asText = (record: object) => Object.entries(record).map(([key, value]) => [key, textOf(value)]);
  const fields = task?.inputs
    .filter(({ kind }) => kind !== "documents")
    .map(({ name, kind }) => [name, textOf(input[name], kind === "numbers" ? ", " : "\n")]);
  const method = textOf(problem.method ?? task?.methods[0]?.name ?? "auto");
  return {
    task: task?.name ?? OWN_TASK,
    method: describeMethod(task, method).aliasOf ?? method,
    fields: Object.fromEntries(fields ?? asText(input)),
    documents: documentsOf(named),
    definition: JSON.stringify(problem.definition, null, 2) ?? "",
    options: Object.fromEntries(asText(Object(problem.options))),
    reading: problem.reading,
    graph: problem.graph,
  };
}

export function textIn({ fields }: Draft, key: string): string {
  return Object.hasOwn(fields, key) ? (fields[key] ?? "") : "";
}

function numberFrom(word: string, label: string): number {
  const number = Number(word.replace("−", "-"));
  if (!Number.isFinite(number)) throw new Error(`${label}: “${word.slice(0, 40)}” is not a number.`);
  return number;
}

function booleanFrom(word: string, label: string): boolean {
  if (word !== "true" && word !== "false") throw new Error(`${label}: “${word.slice(0, 40)}” is not yes or no.`);
  return word === "true";
}

function valueFrom(text: string, { kind, label }: InputDescription): unknown {
  if (kind === "boolean") return booleanFrom(text, label);
  if (kind === "integer") return numberFrom(text, label);
  if (kind === "numbers") return (text.match(/[^\s,;[\]]+/g) ?? []).map((word) => numberFrom(word, label));
  if (kind === "items") return text.split("\n").flatMap((line) => line.trim() || []);
  return text;
}

/** The inputs to fill in. Throws if a JSON task's definition is not valid. */
export function inputsOf(tg: ThoughtGraph, task: string, definition: string): InputDescription[] {
  const builtIn = findTask(task);
  if (builtIn) return builtIn.inputs;
  const json = attempt(() => JSON.parse(definition));
  if (!json.ok) throw new Error(`The definition is not JSON: ${json.message}`);
  if (!json.value?.prompts) throw new Error('The definition needs a "name" and "prompts".');
  return (tg.defineTask(json.value).inputKeys ?? []).map((name) => ({ name, label: name, kind: "text" }));
}

function documentFrom({ name, text, pages }: NamedDocument): Document {
  return name.trim() || pages ? { name: name.trim(), text, ...(pages && { pages }) } : text;
}

/** Throws what the user must put right. */
export function problemOf(draft: Draft, inputs: InputDescription[]): NamedProblem {
  const input: Record<string, unknown> = {};
  const documents = draft.documents.filter(({ text }) => text.trim());
  for (const each of inputsTaken(draft, inputs)) {
    const text = textIn(draft, each.name);
    if (each.kind === "documents") {
      if (documents.length > 0) input[each.name] = documents.map(documentFrom);
      else if (!each.optional) throw new Error(`Add the ${each.label.toLowerCase()}.`);
    } else if (text.trim()) input[each.name] = valueFrom(text, each);
    else if (!each.optional) throw new Error(`Fill in “${labelOf(each)}”.`);
  }

  const problem: AnyProblem = { task: draft.task, input, method: draft.method };
  if (draft.task === OWN_TASK) {
    problem.definition = JSON.parse(draft.definition);
    problem.task = problem.definition?.name ?? "";
  }
  const options = Object.entries(draft.options).filter(([, text]) => text.trim());
  if (options.length > 0)
    problem.options = Object.fromEntries(options.map(([key, text]) => [key, numberFrom(text, key)]));
  if (draft.reading) problem.reading = draft.reading;
  if (draft.graph) problem.graph = draft.graph;
  return { problem };
}
