import { invalidArgument, messageOf, ThoughtGraphError } from "./error.js";
import type { CoreRun, Run } from "./run.js";

/** Where a run keeps its lines. Each is one JSON text, with no line break. See docs/journal.md. */
export interface Journal {
  /** Takes the journal for one writer, or throws if another has it. Gives the lines that it has, in order. */
  open(): Promise<Iterable<string> | AsyncIterable<string>>;
  /** Resolves once the lines are stored. If it rejects, none of them may stay. Calls never overlap. */
  append(lines: string[]): Promise<void>;
  /** Lets the next writer have it. */
  close?(): Promise<void>;
}

/** A run that appends each change to its journal. */
export interface JournaledRun<Answer = unknown, Evidence = unknown> {
  run: Run<Answer, Evidence>;
  /** Resolves once every change so far is stored. After a failure, it tries again. */
  flush(): Promise<void>;
  /** Flushes, and closes the journal. The run stays, without one. */
  close(): Promise<void>;
}

/** Lines go to the core in pieces of about this length, so that a journal can be of any size. */
const PIECE_LENGTH = 4 * 2 ** 20;

function journalFailed(doing: string, cause: unknown): ThoughtGraphError {
  if (cause instanceof ThoughtGraphError) return cause;
  return new ThoughtGraphError("journal_failed", `The journal could not be ${doing}: ${messageOf(cause)}`, { cause });
}

/** @internal */
export function checkJournal(journal: Journal | undefined, name: string): void {
  if (typeof journal?.open === "function" && typeof journal.append === "function") return;
  throw invalidArgument(`${name} must have the methods open and append, as fileJournal(path) of thoughtgraph/node has`);
}

/** Gives the core the lines, and says whether there were any. */
async function readInto(run: CoreRun, lines: Iterable<string> | AsyncIterable<string>): Promise<boolean> {
  if (typeof lines === "string") throw invalidArgument("A journal's open() must give its lines one by one");
  let piece = "";
  let isFirst = true;
  const handIn = () => {
    if (piece.trim() === "") return;
    run.call("readJournal", [piece, isFirst]);
    [piece, isFirst] = ["", false];
  };
  for await (const line of lines) {
    if (typeof line !== "string") throw invalidArgument("A journal's lines must be strings");
    piece += `${line}\n`;
    if (piece.length >= PIECE_LENGTH) handIn();
  }
  handIn();
  return !isFirst;
}

/**
 * Carries the lines that the core makes for a run to its journal.
 * @internal
 */
export class JournalLink implements JournaledRun {
  #writing: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  #markClosed = () => {};
  /** Resolves when the run is without it again, whatever went wrong. */
  readonly closed = new Promise<void>((resolve) => {
    this.#markClosed = resolve;
  });
  /** Not while it opens or closes. */
  isOpen = false;
  closesWithSolve = false;
  /** While set, nothing is stored, so that the next call of `solve` plans afresh. The first reply ends it. */
  isProvisional = false;

  private constructor(
    readonly run: CoreRun,
    readonly journal: Journal,
  ) {}

  /**
   * Gives `run` what the journal has, which must be of `problem` if there is one. If it has nothing, `start` must see
   * to it that `run` has been created.
   */
  static async open(run: CoreRun, journal: Journal, problem: unknown, start: () => unknown): Promise<JournalLink> {
    if (run.link) throw invalidArgument("The run has a journal already");
    if (run.driver?.isBusy) throw invalidArgument("A run cannot take a journal while it is being solved");
    const link = new JournalLink(run, journal);
    run.link = link;
    let isHeld = false;
    try {
      const lines = await journal.open();
      isHeld = true;
      if (await readInto(run, lines)) {
        run.call("resumeJournal", [problem]);
      } else {
        await start();
        run.call("startJournal");
      }
    } catch (error) {
      if (isHeld) await Promise.allSettled([journal.close?.()]);
      link.#leaveRun();
      throw journalFailed("opened", error);
    }
    link.isOpen = true;
    return link;
  }

  /** Stores the run's changes, and with them the arrivals, which the next exchange puts into the run. */
  store(arrivals: () => unknown[] = () => []): Promise<void> {
    const written = this.#writing.then(() => this.#write(arrivals()));
    this.#writing = written.catch(() => {});
    return written;
  }

  flush = (): Promise<void> => this.#closing ?? this.store();

  close = (): Promise<void> => {
    this.#closing ??= this.#close();
    return this.#closing;
  };

  async #write(arrivals: unknown[]): Promise<void> {
    this.isProvisional &&= arrivals.length === 0;
    if (this.isProvisional) return;
    let text = this.run.call<string>("journalLines", [false, ...arrivals]);
    while (text !== "") {
      try {
        await this.journal.append(text.slice(0, -1).split("\n"));
      } catch (error) {
        throw journalFailed("written", error);
      }
      text = this.run.call("journalLines", [true]);
    }
  }

  async #close(): Promise<void> {
    this.isOpen = false;
    const [flushed] = await Promise.allSettled([this.store()]);
    const [closed] = await Promise.allSettled([this.journal.close?.()]);
    this.#leaveRun();
    if (flushed.status === "rejected") throw flushed.reason;
    if (closed.status === "rejected") throw journalFailed("written", closed.reason);
  }

  #leaveRun(): void {
    this.run.link = undefined;
    this.#markClosed();
    try {
      this.run.call("endJournal");
    } catch {
      // It only frees memory, and must not hide why the journal was closed.
    }
  }
}
