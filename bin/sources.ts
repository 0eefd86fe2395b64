// From the paths on the command line to the files that are read.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { UsageError } from "./exit.js";
import { isSameFile, STDOUT } from "./same-file.js";
import { wasWrittenByUs } from "./workspace.js";

export interface Source {
  /** Its path as it was given, or "standard input". */
  name: string;
  path?: string;
  isInFolder?: boolean;
  read(): Promise<Uint8Array>;
}

export const STANDARD_INPUT = "standard input";

/** Hidden files, Office's lock files, and what Windows leaves in folders. */
const NOT_CONTENT = /^(\.|~\$|thumbs\.db$|desktop\.ini$|node_modules$)/i;
const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: "does not exist",
  EACCES: "may not be read",
  EISDIR: "is a folder",
};

/** In the order that a person expects: 2 before 10. */
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

export function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(`"${path}" ${SYSTEM_FAULTS[code] ?? `cannot be read (${message})`}`);
  }
}

const fileSource = (path: string, isInFolder: boolean): Source => ({
  name: path,
  path,
  isInFolder,
  read: async () => readBytes(path),
});

/** A path that cannot be listed is given as a file, so that reading it says what is wrong. */
function listing(path: string): string[] | undefined {
  try {
    return statSync(path).isDirectory() ? readdirSync(path).sort(inOrder) : undefined;
  } catch {
    return undefined;
  }
}

function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Each file once, however often it is named. `passOver` is told of those in a folder that are not read. */
export function sourcesAt(paths: string[], passOver: (message: string) => void): Source[] {
  if (paths.length === 0 && process.stdin.isTTY) throw new UsageError("Name some files or a folder, or pipe text in.");
  const seen = new Set<string>();
  const visit = (path: string, isInFolder: boolean): Source[] => {
    if (seen.size === seen.add(realPath(path)).size) return [];
    if (path === "-") return [{ name: STANDARD_INPUT, read: () => buffer(process.stdin) }];
    const names = listing(path);
    if (names) return names.flatMap((name) => (NOT_CONTENT.test(name) ? [] : visit(join(path, name), true)));
    if (!isInFolder || !(path.endsWith(".jsonl") || isSameFile(path, STDOUT) || wasWrittenByUs(path)))
      return [fileSource(path, isInFolder)];
    passOver(`"${path}" was passed over, as an output, a batch or a journal. Name it to have it read.`);
    return [];
  };
  const sources = (paths.length > 0 ? paths : ["-"]).flatMap((path) => visit(path, false));
  if (sources.length === 0) throw new Error(`There are no files in ${paths.join(", ")}.`);
  return sources;
}
