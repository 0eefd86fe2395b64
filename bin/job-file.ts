// The job of `thoughtgraph run`.

import { buffer } from "node:stream/consumers";
import type { AnyProblem, Note, ThoughtGraph } from "thoughtgraph";
import { readDocument } from "thoughtgraph/files";
import { attempt } from "../common/attempt.js";
import { UsageError } from "./exit.js";
import type { Flags } from "./flags.js";
import type { Job } from "./job.js";
import { readBytes, STANDARD_INPUT } from "./sources.js";

const bytesAt = async (path: string): Promise<Uint8Array> => (path === "-" ? buffer(process.stdin) : readBytes(path));

function problemIn(text: string, name: string): AnyProblem {
  const json = attempt(() => JSON.parse(text));
  if (!json.ok) throw new Error(`"${name}" is not JSON: ${json.message}`);
  const given = Object(json.value);
  if (typeof given.task === "string") return given;
  if (given.prompts || given.steps) return { task: given.name, definition: given, input: {} };
  throw new Error(`"${name}" is neither a problem, with "task" and "input", nor a task, with "name" and "prompts".`);
}

export async function jobInFile(tg: ThoughtGraph, path: string, flags: Flags): Promise<Job> {
  const problem = problemIn(new TextDecoder().decode(await bytesAt(path)), path === "-" ? STANDARD_INPUT : path);
  const inputFiles = [path];
  const notes: Note[] = [];
  for (const setting of (flags.input as string[] | undefined) ?? []) {
    const [, key, isFile, value] = /^([^=]+)=(@?)(.*)$/s.exec(setting) ?? [];
    if (!key) throw new UsageError(`--input takes key=text or key=@file, not "${setting}".`);
    if (isFile) inputFiles.push(value);
    const onNote = ({ code, message }: Note) => notes.push({ code, message: `${value}: ${message}` });
    const text = isFile ? await readDocument(await bytesAt(value), { name: value, onNote }) : value;
    problem.input = { ...Object(problem.input), [key]: text };
  }
  const needed = problem.definition ? tg.defineTask(problem.definition).inputKeys : [];
  const lacking = needed?.find((key) => !(key in Object(problem.input)));
  if (lacking) throw new UsageError(`The task needs "${lacking}". Give it as --input ${lacking}=@file, or =text.`);
  const builtIn = problem.definition ? undefined : tg.describeTasks().find(({ name }) => name === problem.task);
  return { problem, kind: builtIn?.answer ?? "json", notes, inputFiles, isFromFile: true };
}
