import { fstatSync, ftruncateSync, writeSync } from "node:fs";
import { type FileHandle, mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { invalidArgument, ThoughtGraphError } from "../error.js";
import type { Journal } from "../journal.js";
import { type LockedFile, openLocked } from "./locked-file.js";

const LINE_BREAK = 0x0a;
const READ_BYTES = 2 ** 20;
const SYNC_GAP_MS = 100;
const START = '{"kind":"thoughtgraph ';

/** Each line of the file's first `size` bytes, with its line break if it has one. */
async function* linesOf(handle: FileHandle, size: number): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  for (let position = 0; position < size; ) {
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.allocUnsafe(READ_BYTES), position });
    if (bytesRead === 0) break;
    let rest = buffer.subarray(0, Math.min(bytesRead, size - position));
    position += bytesRead;
    for (let end = rest.indexOf(LINE_BREAK); end >= 0; end = rest.indexOf(LINE_BREAK)) {
      const last = rest.subarray(0, end + 1);
      yield pieces.length > 0 ? Buffer.concat([...pieces, last]) : last;
      [pieces, rest] = [[], rest.subarray(end + 1)];
    }
    if (rest.length > 0) pieces.push(rest);
  }
  if (pieces.length > 0) yield Buffer.concat(pieces);
}

/** Whether a write was cut short in this last line. A first line must look like ours, or it is somebody's own file. */
function isTorn(line: string, isFirst: boolean): boolean {
  if (isFirst && (!START.startsWith(line.slice(0, START.length)) || line.startsWith(`${START}run"`))) return false;
  try {
    JSON.parse(line);
    return false;
  } catch {
    return true;
  }
}

/** A journal's file, from when it is opened until it is closed. */
class OpenFile {
  /** What the file's size should be, and how much of that is whole lines. */
  #size: number;
  #end = 0;
  #lacksLineBreak = false;
  #syncTimer: NodeJS.Timeout | undefined;
  #syncing: Promise<void> = Promise.resolve();
  #syncFailure: unknown;
  #isUnsynced = false;

  constructor(
    readonly path: string,
    readonly file: LockedFile,
  ) {
    this.#size = fstatSync(file.handle.fd).size;
  }

  async *lines(): AsyncGenerator<string> {
    let isFirst = true;
    for await (const bytes of linesOf(this.file.handle, this.#size)) {
      const line = bytes.toString().trimEnd();
      if (this.#end + bytes.length === this.#size && isTorn(line, isFirst)) return;
      isFirst &&= line === "";
      this.#end += bytes.length;
      this.#lacksLineBreak = bytes.at(-1) !== LINE_BREAK;
      yield line;
    }
  }

  /** It does not wait for the event loop, so that a reply is safe from a kill the moment it arrives. */
  append(lines: string[]): void {
    const { fd } = this.file.handle;
    this.#throwIfSyncFailed();
    const stats = fstatSync(fd);
    if (stats.nlink === 0) throw new Error(`${this.path} has been deleted`);
    if (stats.isFile() && stats.size !== this.#size) {
      throw new ThoughtGraphError("journal_in_use", `Another process has written to the journal ${this.path}`);
    }
    const bytes = Buffer.from(`${this.#lacksLineBreak ? "\n" : ""}${lines.join("\n")}\n`);
    this.#dropTornEnd();
    try {
      while (this.#size < this.#end + bytes.length) {
        const written = this.#size - this.#end;
        this.#size += writeSync(fd, bytes, written, bytes.length - written, this.#size);
      }
    } catch (error) {
      this.#dropTornEnd();
      throw error;
    }
    this.#end = this.#size;
    this.#lacksLineBreak = false;
    this.#isUnsynced = stats.isFile();
    this.#syncTimer ??= setTimeout(() => this.#sync(), SYNC_GAP_MS).unref();
  }

  async close(): Promise<void> {
    clearTimeout(this.#syncTimer);
    await this.#sync();
    await this.file.close();
    this.#throwIfSyncFailed();
  }

  #dropTornEnd(): void {
    if (this.#size === this.#end) return;
    ftruncateSync(this.file.handle.fd, this.#end);
    this.#size = this.#end;
  }

  /** Only a power cut needs this, and to wait for it at each reply would slow a fast run many times over. */
  #sync(): Promise<void> {
    this.#syncTimer = undefined;
    this.#syncing = this.#syncing.then(async () => {
      if (!this.#isUnsynced) return;
      this.#isUnsynced = false;
      await this.file.handle.datasync().catch((error) => {
        this.#syncFailure = error;
      });
    });
    return this.#syncing;
  }

  #throwIfSyncFailed(): void {
    if (this.#syncFailure) throw this.#syncFailure;
  }
}

/** A journal in a file, which is made if it is not there. Only one live process can have it open. */
export function fileJournal(path: string | { href: string }): Journal {
  if (!(path instanceof URL) && (typeof path !== "string" || path === "")) {
    throw invalidArgument("fileJournal takes the path of a file, such as job.jsonl");
  }
  const fullPath = path instanceof URL ? fileURLToPath(path) : resolve(path);
  let opened: OpenFile | undefined;
  return {
    async open() {
      await mkdir(dirname(fullPath), { recursive: true });
      const file = await openLocked(fullPath);
      if (!file) {
        const advice = "Wait until that ends, or use another file";
        throw new ThoughtGraphError("journal_in_use", `The journal ${fullPath} is in use by a live run. ${advice}`);
      }
      opened = new OpenFile(fullPath, file);
      return opened.lines();
    },
    async append(lines) {
      if (!opened) throw new Error(`${fullPath} is not open`);
      opened.append(lines);
    },
    async close() {
      const closing = opened?.close();
      opened = undefined;
      await closing;
    },
  };
}
