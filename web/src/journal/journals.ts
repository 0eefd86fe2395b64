import { type Journal, ThoughtGraphError } from "thoughtgraph";
import { appendLines, deletedError, type Head, readJournal } from "./database";
import { type Release, takeLock } from "./lock";
import { notify } from "./notices";

/** After a reload, the page that was there may hold its lock for a moment longer. */
const LOCK_WAIT_MS = 1500;
/** A request to hand over is repeated, since the lock may pass to a third tab first. */
const ASK_AGAIN_MS = 1000;

interface Options {
  /** Makes a new journal. It is stored with the first append, so it is there whole or not at all. */
  create?: Pick<Head, "kind" | "about">;
  /** Makes `open` ask the writer to hand over, and wait until it has or this aborts. */
  takeOver?: AbortSignal;
}

/** A journal in IndexedDB, for a page or a worker. */
export class StoredJournal implements Journal {
  #length = 0;
  #release: Release | undefined;

  constructor(
    readonly id: string,
    private readonly options: Options = {},
  ) {}

  async open(): Promise<string[]> {
    await this.lock();
    try {
      const read = await readJournal(this.id);
      if (!read && (!this.options.create || this.#length > 0)) throw deletedError();
      this.#length = read?.head.length ?? 0;
      return read?.lines ?? [];
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async append(lines: string[]): Promise<void> {
    await appendLines(this.id, this.#length, lines, this.options.create);
    this.#length++;
  }

  async close(): Promise<void> {
    this.#release?.();
    this.#release = undefined;
  }

  /** The part of `open` that may take long, for a caller who wants to wait for it apart. */
  async lock(): Promise<void> {
    if (this.#release) return;
    const { create, takeOver } = this.options;
    const ask = () => takeOver && notify(this.id, { type: "wanted" });
    ask();
    const timer = setInterval(ask, ASK_AGAIN_MS);
    try {
      this.#release = await takeLock(this.id, takeOver ?? AbortSignal.timeout(LOCK_WAIT_MS), Boolean(create));
    } catch (cause) {
      throw new ThoughtGraphError("journal_in_use", "Another tab is working on it.", { cause });
    } finally {
      clearInterval(timer);
    }
  }
}

/** For a page that cannot store. It keeps nothing, but with it a budget still counts the whole run. */
export function unstoredJournal(): Journal {
  return { open: async () => [], append: async () => {} };
}
