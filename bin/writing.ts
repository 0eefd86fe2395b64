// Writes a file whole or not at all, and never over an input.
import {
  accessSync,
  closeSync,
  constants,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, messageOf } from "../common/attempt.js";
import { UsageError } from "./exit.js";
import { isSameFile, STDIN, statOf } from "./same-file.js";
import { noteWritten } from "./workspace.js";

/** How the files start that these flags may replace or move. Any other is the user's own, or holds paid results. */
const OWN_FILES: Record<string, { start: RegExp; what: string }> = {
  "--batch": { start: /^\{("requests":\[|"(custom_)?id":"\w+","(method|params|prompt)":)/, what: "requests" },
  "--journal": { start: /^\{("kind":"thoughtgraph journal"|[^\n]{0,30}$)/, what: "journal" },
};

function startOf(path: string): string {
  const [file, start] = [openSync(path, "r"), Buffer.alloc(100)];
  try {
    return start.toString("utf8", 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

/** To be called before anything is paid for. `targets` has the files to be written, by their flags. */
export function checkTargets(targets: Record<string, string | undefined>, inputs: string[]): void {
  const given = Object.entries(targets).flatMap(([flag, path]) => (path === undefined ? [] : { flag, path }));
  for (const { flag, path } of given) {
    if ([STDIN, ...inputs].some((input) => isSameFile(path, input)))
      throw new UsageError(`${flag} "${path}" is an input, and is not overwritten. Name another file.`);
    const rival = given.find((other) => other.flag !== flag && isSameFile(path, other.path));
    if (rival) throw new UsageError(`${flag} and ${rival.flag} name the same file.`);
    const stats = statOf(path);
    if (stats?.isDirectory()) throw new UsageError(`${flag} "${path}" is a folder. Name a file.`);
    if (path === "-") throw new UsageError(`${flag} needs a file.`);
    const own = OWN_FILES[flag];
    if (own && stats?.isFile() && stats.size > 0 && !own.start.test(startOf(path)))
      throw new UsageError(
        `${flag} "${path}" holds no ${own.what} of this command, and is left as it is. Name another file.`,
      );
    // A journal makes its own folders.
    if (flag === "--journal" || (stats && !stats.isFile())) continue;
    const isWritable =
      attempt(() => accessSync(dirname(path), constants.W_OK)).ok && statOf(dirname(path))?.isDirectory();
    if (!isWritable)
      throw new Error(`${flag}: the folder "${dirname(path)}" does not exist, or may not be written to.`);
  }
}

export function writeWhole(path: string, content: Uint8Array | string): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const before = statOf(path);
  // A device or a pipe cannot be replaced.
  if (before && !before.isFile()) {
    writeFileSync(path, bytes);
    return;
  }
  const target = before ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
  try {
    writeFileSync(draft, bytes, { mode: before?.mode, flush: true });
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new Error(`"${path}" could not be written (${messageOf(error)}). Run the command again: no reply is lost.`);
  }
  noteWritten(path, bytes);
}

/** A reader that has had enough, as `head` does, is no failure. */
export function print(content: Uint8Array | string): Promise<void> {
  return new Promise((resolve, reject) => {
    const end = (error?: NodeJS.ErrnoException | null) => (error && error.code !== "EPIPE" ? reject(error) : resolve());
    process.stdout.once("error", end).write(content, end);
  });
}
