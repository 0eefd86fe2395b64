// What the command keeps between runs, in the folder .thoughtgraph of the current one.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AnyProblem } from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";
import { attempt } from "../common/attempt.js";
import type { Flags } from "./flags.js";
import { isSimulated } from "./models.js";

const FOLDER = ".thoughtgraph";
/** A hash of the place and content of each file that the command wrote, so that none is taken for an input when its folder is read again. */
const WRITTEN = join(FOLDER, "written");

export const hashOf = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

const withMark = (path: string, mark: string): string => path.replace(/(\.jsonl)?$/, `.${mark}.jsonl`);

/** Another input or another model is another run. Simulated replies never share a journal with real ones. */
export function journalPath(command: string, problem: AnyProblem, flags: Flags): string {
  const hash = hashOf(JSON.stringify([problem, flags.model, flags.judge])).slice(0, 12);
  const path = flags.journal ?? join(FOLDER, `${command}-${hash}.jsonl`);
  return isSimulated(flags) && !path.endsWith(".simulated.jsonl") ? withMark(path, "simulated") : path;
}

/** Journals hold the input, so git is told to leave them out. */
export function makeWorkspace(): void {
  try {
    if (mkdirSync(FOLDER, { recursive: true })) writeFileSync(join(FOLDER, ".gitignore"), "*\n");
  } catch (error) {
    throw new Error(`A journal cannot be kept here (${(error as Error).message}). Name a file with --journal.`);
  }
}

/** Renames a journal, since its replies were paid for, and gives the new name. */
export async function setAside(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  // This throws if a live run has it.
  const journal = fileJournal(path);
  await journal.open();
  await journal.close?.();
  const aside = (count: number) => path.replace(/((\.simulated)?\.jsonl)?$/, `.${count}$&`);
  let count = 1;
  while (existsSync(aside(count))) count++;
  renameSync(path, aside(count));
  return aside(count);
}

const markOf = (path: string, bytes: Uint8Array): string => hashOf(`${realpathSync(path)}\n${hashOf(bytes)}`);

export function noteWritten(path: string, bytes: Uint8Array): void {
  // With --journal there may be no workspace. Its own output then counts as an input, which is the safe side.
  attempt(() => appendFileSync(WRITTEN, `${markOf(path, bytes)}\n`));
}

export function wasWrittenByUs(path: string): boolean {
  const found = attempt(() => readFileSync(WRITTEN, "utf8").includes(markOf(path, readFileSync(path))));
  return found.ok && found.value;
}
