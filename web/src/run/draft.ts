// The form's text, and the way from it to a problem and back.
import type { AnyProblem, Graph, ProblemOptions, Reading, ThoughtGraph } from "thoughtgraph";
import { attempt } from "../attempt";
import type { NamedProblem } from "./examples";
import { type InputField, TASKS, type TaskId, taskIdOf } from "./tasks";

export interface Document {
  name: string;
  text: string;
}

export interface Draft {
  task: TaskId;
  method: string;
  /** By the input's keys. */
  fields: Record<string, string>;
  documents: Document[];
  /** Of a JSON task. */
  definition: string;
  options: Partial<Record<keyof ProblemOptions, string>>;
  reading?: Reading;
  graph?: Graph;
  /** The title of the example that the input still is. */
  example?: string;
}

function textOf(value: unknown, separator = "\n"): string {
  if (Array.isArray(value)) return value.map((item) => textOf(item)).join(separator);
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** Takes problems from links and files too, so it trusts no part to have its type. */
export function draftOf({ problem, documentNames }: NamedProblem): Draft {
  const task = taskIdOf(problem.task);
  const input: Record<string, unknown> = Object(problem.input);
  const asText = (record: object) => Object.entries(record).map(([key, value]) => [key, textOf(value)]);
  const fields = TASKS[task].fields.map(({ key, kind }) => [key, textOf(input[key], kind === "numbers" ? ", " : "\n")]);
  const documents = task === "doc_merge" && Array.isArray(input.documents) ? input.documents : [];
  return {
    task,
    method: textOf(problem.method ?? "auto"),
    fields: Object.fromEntries(task === "own" ? asText(input) : fields),
    documents: documents.map((text, index) => ({ name: textOf(documentNames?.[index]), text: textOf(text) })),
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

function valueFrom(text: string, { kind, label }: InputField): unknown {
  if (kind === "count") return numberFrom(text, label);
  if (kind === "numbers") return (text.match(/[^\s,;[\]]+/g) ?? []).map((word) => numberFrom(word, label));
  if (kind === "lines") return text.split("\n").flatMap((line) => line.trim() || []);
  return text;
}

/** The fields to fill in. Throws if a JSON task's definition is not valid. */
export function fieldsOf(tg: ThoughtGraph, task: TaskId, definition: string): InputField[] {
  if (task !== "own") return TASKS[task].fields;
  const json = attempt(() => JSON.parse(definition));
  if (!json.ok) throw new Error(`The definition is not JSON: ${json.message}`);
  if (!json.value?.prompts) throw new Error('The definition needs a "name" and "prompts".');
  return (tg.defineTask(json.value).inputKeys ?? []).map((key) => ({ key, label: key, kind: "text" }));
}

/** Throws what the user must put right. */
export function problemOf(draft: Draft, fields: InputField[]): NamedProblem {
  const input: Record<string, unknown> = {};
  const documents = draft.documents.filter(({ text }) => text.trim());
  if (draft.task === "doc_merge") {
    if (documents.length === 0) throw new Error("Add the documents to merge.");
    input.documents = documents.map(({ text }) => text);
  }
  for (const field of fields) {
    const text = textIn(draft, field.key);
    if (text.trim()) input[field.key] = valueFrom(text, field);
    else if (field.unlessGiven === undefined) throw new Error(`Fill in “${field.label}”.`);
  }

  const problem: AnyProblem = { task: draft.task, input, method: draft.method };
  if (draft.task === "own") {
    problem.definition = JSON.parse(draft.definition);
    problem.task = problem.definition?.name ?? "";
  }
  const options = Object.entries(draft.options).filter(([, text]) => text.trim());
  if (options.length > 0)
    problem.options = Object.fromEntries(options.map(([key, text]) => [key, numberFrom(text, key)]));
  if (draft.reading) problem.reading = draft.reading;
  if (draft.graph) problem.graph = draft.graph;
  if (documents.length === 0) return { problem };
  return { problem, documentNames: documents.map(({ name }, index) => name.trim() || `Document ${index + 1}`) };
}
