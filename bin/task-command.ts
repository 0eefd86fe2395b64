// A built-in task's flags, and the job that they describe.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { InputDescription, InputKind, TaskDescription } from "thoughtgraph";
import { readDocument } from "thoughtgraph/files";
import { messageOf } from "../common/attempt.js";
import { labelsFrom, namesIn } from "../common/list-text.js";
import { UsageError } from "./exit.js";
import { type Flags, wholeNumber } from "./flags.js";
import type { Job } from "./job.js";
import { kebabCase } from "./messages.js";
import { FILE_GAP, Reading } from "./reading.js";
import { schemaIn } from "./schema-line.js";
import { readBytes } from "./sources.js";

const FROM_FILES: InputKind[] = ["documents", "rows", "text"];
/** A value of these kinds may be the name of a file that holds it. */
const LISTS: Partial<Record<InputKind, { example: string; read(text: string): unknown }>> = {
  items: { example: "With commas between, or a .txt or .json file", read: namesIn },
  columns: { example: "With commas between", read: namesIn },
  labels: {
    example: 'Such as "billing: charges and refunds, bug, other", or a .txt or .json file',
    read: (text) => labelsFrom(text, "--labels"),
  },
  fields: {
    example: 'Such as "party (list), rent (number), start (date), term: how long it lasts", or a .txt or .json file',
    read: schemaIn,
  },
};

/** A second list would take the place of the first in silence. */
function onlyOnce(list: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It is given twice. Write one list, with commas between.");
  return list;
}

function optionFor({ name, flag = kebabCase(name), kind, ...input }: InputDescription): Option {
  const sentences = [input.label, input.hint ?? LISTS[kind]?.example];
  if (input.whenEmpty) sentences.push(`Unless given: ${input.whenEmpty}`);
  const value = kind === "boolean" ? "" : kind === "integer" ? " <n>" : LISTS[kind] ? " <list>" : " <text>";
  const option = new Option(`--${flag}${value}`, sentences.filter(Boolean).join(". "));
  if (input.choices) option.choices(input.choices.map((choice) => choice.value));
  if (kind === "integer") option.argParser(wholeNumber);
  if (LISTS[kind]) option.argParser(onlyOnce);
  return option.makeOptionMandatory(!input.optional);
}

const flagInputs = (task: TaskDescription) => task.inputs.filter(({ kind }) => !FROM_FILES.includes(kind));

export function addTaskFlags(command: Command, task: TaskDescription): void {
  command.optionsGroup("The job:");
  for (const input of flagInputs(task)) command.addOption(optionFor(input));
  if (task.methods.length > 1) {
    const usual = task.suggestedMethod ?? task.methods[0].name;
    const method = new Option("--method <name>", `Unless given: ${usual}`);
    command.addOption(method.choices(task.methods.map(({ name }) => name)));
  }
  for (const { name, label, whenEmpty } of task.options)
    command.option(`--${kebabCase(name)} <n>`, `${label}. Unless given: ${whenEmpty}`, wholeNumber);
}

async function inputValue(input: InputDescription, flags: Flags, paths: string[]): Promise<unknown> {
  const given = flags[optionFor(input).attributeName()];
  const list = LISTS[input.kind];
  if (!list || typeof given !== "string") return given;
  const isFile = /^[^,]*\.(txt|json)$/i.test(given);
  if (isFile) paths.push(given);
  const text = isFile ? await readDocument(readBytes(given), { name: given }) : given;
  try {
    return list.read(text);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** The suggested method, unless it refuses something that was given. */
function methodFor(task: TaskDescription, input: Record<string, unknown>): string | undefined {
  const { suggestedMethod: method } = task;
  return task.inputs.some(({ name, notFor }) => name in input && notFor?.includes(method ?? "")) ? undefined : method;
}

export async function jobOfTask(task: TaskDescription, paths: string[], flags: Flags): Promise<Job> {
  const input: Record<string, unknown> = {};
  const listFiles: string[] = [];
  for (const each of flagInputs(task)) {
    const value = await inputValue(each, flags, listFiles);
    if (value !== undefined) input[each.name] = value;
  }
  const options = Object.fromEntries(task.options.flatMap(({ name }) => (name in flags ? [[name, flags[name]]] : [])));
  const method = (flags.method as string | undefined) ?? methodFor(task, input);

  const reading = new Reading(paths, flags);
  const job: Job = {
    problem: { task: task.name, input, method, options },
    kind: task.answer,
    notes: reading.notes,
    inputFiles: [...listFiles, ...reading.sources.flatMap(({ path }) => path ?? [])],
  };
  const { name, kind } = task.inputs.find((each) => FROM_FILES.includes(each.kind)) as InputDescription;
  if (kind !== "rows") {
    job.documents = await reading.documents();
    input[name] = kind === "text" ? job.documents.map(({ text }) => text).join(FILE_GAP) : job.documents;
    return job;
  }
  const shown = task.inputs.find((each) => each.kind === "columns");
  const { items, columns, fileColumn } = await reading.rows(shown && (input[shown.name] as string[] | undefined));
  input[name] = items;
  // A file's name must not sway the model.
  const own = columns.filter((column) => column !== fileColumn);
  if (shown && !input[shown.name] && own.length > 1) {
    const message = `The model sees all the columns: ${own.join(", ")}. --${shown.name} chooses some.`;
    job.notes.push({ code: "assumed", message });
  }
  if (shown && fileColumn) input[shown.name] ??= own;
  return { ...job, columns };
}
