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
import { attempt } from "../../../common/attempt";
import { labelsFrom, listText, namesIn } from "../../../common/list-text";
import { describeMethod, descriptionOf, findTask } from "../tasks";
import { documentsOf } from "./documents";
import type { NamedProblem } from "./examples";
import { inDefinitionWords } from "./form-words";
import { orderToKeep } from "./inputs/columns";
import { fieldNames, hasFields, type SchemaDraft, schemaDraftOf, schemaFrom } from "./inputs/fields";
import { itemsFrom, NO_ROWS, type RowsDraft, rowsDraftOf, shownFrom } from "./inputs/rows";
import { describeOwnTask, OWN_TASK } from "./own-task";
import { booleanFrom, countFrom, jsonFrom, numbersFrom } from "./typed-values";

/** It is stored as it is, so any change but a new optional key needs a new key in stored-drafts.ts. */
export interface Draft {
  task: string;
  method: string;
  /** By the inputs' names. */
  fields: Record<string, string>;
  documents: NamedDocument[];
  /** Of an input of the kind `rows`, whose typed text is among `fields`, and of its `columns`. */
  rows?: RowsDraft;
  /** Of inputs of the kind `fields`, by their names. */
  schemas?: Record<string, SchemaDraft>;
  /** What could not be stored across a reload, in words. */
  notKept?: string[];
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

function textOf(value: unknown, separator = "\n"): string {
  if (Array.isArray(value)) return value.map((item) => textOf(item)).join(separator);
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

type InputDrafts = Pick<Draft, "fields" | "rows" | "schemas">;

/** All but the documents. */
function inputDrafts(inputs: InputDescription[], input: Record<string, unknown>, order?: string[]): InputDrafts {
  const drafts: InputDrafts = { fields: {} };
  const columns = inputs.find(({ kind }) => kind === "columns");
  for (const { name, kind } of inputs) {
    const value = input[name];
    if (kind === "documents" || kind === "columns") continue;
    if (kind === "rows") {
      const { text, rows } = rowsDraftOf(value, columns && input[columns.name], order);
      drafts.fields[name] = text;
      drafts.rows = rows;
    } else if (kind === "fields") drafts.schemas = { ...drafts.schemas, [name]: schemaDraftOf(value, order) };
    else if (kind === "items" || kind === "labels") drafts.fields[name] = listText(value, kind === "labels");
    else drafts.fields[name] = textOf(value, kind === "numbers" ? ", " : "\n");
  }
  return drafts;
}

/** Takes problems from links and files too, so it trusts no part to have its type. */
export function draftOf(named: NamedProblem): Draft {
  const { problem } = named;
  const task = descriptionOf(problem);
  const input: Record<string, unknown> = Object(problem.input);
  const asText = (record: object) => Object.entries(record).map(([key, value]) => [key, textOf(value)]);
  const order = Array.isArray(named.columnOrder) ? named.columnOrder : undefined;
  const method = textOf(problem.method ?? task?.methods[0]?.name ?? "auto");
  return {
    task: task?.name ?? OWN_TASK,
    method: describeMethod(task, method).aliasOf ?? method,
    ...(task ? inputDrafts(task.inputs, input, order) : { fields: Object.fromEntries(asText(input)) }),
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

function valueFrom(text: string, { kind, label }: InputDescription): unknown {
  if (kind === "boolean") return booleanFrom(text, label);
  if (kind === "integer") return countFrom(text, label);
  if (kind === "numbers") return numbersFrom(text, label);
  if (kind === "items") return namesIn(text);
  if (kind === "labels") return labelsFrom(text, label);
  return text;
}

/** The inputs to fill in. Throws if a JSON task's definition is not valid. */
export function inputsOf(tg: ThoughtGraph, task: string, definition: string): InputDescription[] {
  const builtIn = findTask(task);
  if (builtIn) return builtIn.inputs;
  if (!definition.trim()) throw new Error("Fill in “Definition”.");
  const json = Object(jsonFrom(definition, "The definition"));
  if (!json.name || !(json.prompts || json.steps)) throw new Error("The definition needs a “name” and “prompts”.");
  const defined = attempt(() => tg.defineTask(json));
  if (!defined.ok) throw new Error(inDefinitionWords(defined.message));
  return (defined.value.inputKeys ?? []).map((name) => ({ name, label: name, kind: "text" }));
}

function documentFrom({ name, text, pages }: NamedDocument): Document {
  return name.trim() || pages ? { name: name.trim(), text, ...(pages && { pages }) } : text;
}

/** Nothing if the input is left empty. */
function valueIn(draft: Draft, input: InputDescription): unknown {
  const { name, kind, label } = input;
  if (kind === "rows") return itemsFrom(draft.rows ?? NO_ROWS, label);
  if (kind === "columns") return shownFrom(draft.rows ?? NO_ROWS, label);
  if (kind === "fields") {
    const schema = draft.schemas?.[name] ?? [];
    return hasFields(schema) ? schemaFrom(schema, label) : undefined;
  }
  if (kind === "documents") {
    const documents = draft.documents.filter(({ text }) => text.trim());
    return documents.length > 0 ? documents.map(documentFrom) : undefined;
  }
  const text = textIn(draft, name);
  return text.trim() ? valueFrom(text, input) : undefined;
}

function columnOrderOf({ rows, schemas = {} }: Draft): string[] | undefined {
  const [fields] = Object.values(schemas);
  return orderToKeep(Array.isArray(fields) ? fieldNames(fields) : (rows?.read?.columns ?? []));
}

/** An option that the method hides is not sent, since nobody could see what is wrong with it. */
function optionsIn(draft: Draft): [name: string, value: number][] {
  const shown = optionsOf(draft);
  return Object.entries(draft.options).flatMap(([name, text]) => {
    const option = formTask(draft.task).options.find((each) => each.name === name);
    const isHidden = option && !shown.some((each) => each.name === name) && !draft.graph;
    return isHidden || !text.trim() ? [] : [[name, countFrom(text, option?.label ?? name)]];
  });
}

/** Throws what the user must put right. */
export function problemOf(draft: Draft, inputs: InputDescription[]): NamedProblem {
  const input: Record<string, unknown> = {};
  for (const each of inputsTaken(draft, inputs)) {
    const { name, kind, label, optional } = each;
    const value = valueIn(draft, each);
    if (value !== undefined) input[name] = value;
    else if (!optional)
      throw new Error(kind === "documents" ? `Add the ${label.toLowerCase()}.` : `Fill in “${label}”.`);
  }

  const problem: AnyProblem = { task: draft.task, input, method: draft.method };
  if (draft.task === OWN_TASK) {
    problem.definition = JSON.parse(draft.definition);
    problem.task = problem.definition?.name ?? "";
  }
  const options = optionsIn(draft);
  if (options.length > 0) problem.options = Object.fromEntries(options);
  if (draft.reading) problem.reading = draft.reading;
  if (draft.graph) problem.graph = draft.graph;
  return { problem, columnOrder: columnOrderOf(draft) };
}
