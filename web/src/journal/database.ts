// Journals in IndexedDB. What is stored here must open in every later release: add optional keys, or add a version.
// The first release's databases are left at their version, so that a tab which still runs it can go on saving.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { ThoughtGraphError } from "thoughtgraph";
import { notify } from "./notices";

export type JournalKind = "run" | "comparison";

/** What is known of a journal without reading it. */
export interface Head<About = unknown> {
  id: string;
  kind: JournalKind;
  /** How many appends it has had. */
  length: number;
  updatedAt: number;
  /** The owner's own data, such as a title and a budget. */
  about: About;
}

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  /** The lines of one append, under the journal's id and the append's number. */
  appends: { key: [string, number]; value: string[] };
}

type Writing = IDBPTransaction<Schema, ["heads", "appends"], "readwrite">;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opened?.then((db) => db.close(), Boolean);
    opened = undefined;
  };
  opened ??= openDB<Schema>("thoughtgraph-journals", 1, {
    upgrade(db) {
      db.createObjectStore("heads", { keyPath: "id" });
      db.createObjectStore("appends");
    },
    blocking: forget,
    terminated: forget,
  });
  return opened.catch((error) => {
    forget();
    throw error;
  });
}

/** Stores all that `work` does or none of it, and settles once that is on disk. */
async function write(work: (transaction: Writing) => Promise<unknown>): Promise<void> {
  const transaction = (await database()).transaction(["heads", "appends"], "readwrite", { durability: "strict" });
  const ended = transaction.done.then(
    () => true,
    () => false,
  );
  try {
    await work(transaction);
    await transaction.done;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // The browser has ended it already.
    }
    await ended;
    const cause = transaction.error ?? error;
    if (cause instanceof DOMException && cause.name === "QuotaExceededError")
      throw new ThoughtGraphError("storage_full", "This browser's storage is full.", { cause });
    throw cause;
  }
}

const appendsOf = (id: string, from = 0) => IDBKeyRange.bound([id, from], [id, Infinity]);

export function deletedError(): ThoughtGraphError {
  return new ThoughtGraphError("journal_deleted", "It is no longer saved in this browser.");
}

/** An id is never used twice, so that nothing can bring a deleted journal back. */
export function newJournalId(): string {
  // randomUUID is missing from pages that are not served securely.
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** False where the browser gives the page no IndexedDB, as some do in a private window. */
export function canStore(): Promise<boolean> {
  return database().then(
    () => true,
    () => false,
  );
}

export async function readHead<About>(id: string): Promise<Head<About> | undefined> {
  return (await (await database()).get("heads", id)) as Head<About> | undefined;
}

/** The latest first. */
export async function listJournals<About>(kind: JournalKind): Promise<Head<About>[]> {
  const heads = (await (await database()).getAll("heads")) as Head<About>[];
  return heads.filter((head) => head.kind === kind).sort((a, b) => b.updatedAt - a.updatedAt);
}

/** Takes no lock. With an earlier head's `length` as `from`, it gives only the lines added since. */
export async function readJournal<About>(
  id: string,
  from = 0,
): Promise<{ head: Head<About>; lines: string[] } | undefined> {
  const transaction = (await database()).transaction(["heads", "appends"]);
  const [head, appends] = await Promise.all([
    transaction.objectStore("heads").get(id),
    transaction.objectStore("appends").getAll(appendsOf(id, from)),
  ]);
  return head && { head: head as Head<About>, lines: appends.flat() };
}

/** Adds lines, if the journal is as long as its writer believes. The first append makes it, from `first`. */
export async function appendLines(
  id: string,
  length: number,
  lines: string[],
  first?: Pick<Head, "kind" | "about">,
): Promise<void> {
  await write(async (transaction) => {
    const heads = transaction.objectStore("heads");
    const head = (await heads.get(id)) ?? (length === 0 && first ? { ...first, id, length } : undefined);
    if (!head) throw deletedError();
    if (head.length !== length) throw new ThoughtGraphError("journal_in_use", "Another tab has gone on with it.");
    await transaction.objectStore("appends").add(lines, [id, length]);
    await heads.put({ ...head, length: length + 1, updatedAt: Date.now() });
  });
  notify(id, { type: "changed" });
}

/** Any tab may do this, with or without the lock. */
export async function changeAbout<About>(id: string, change: (about: About) => About): Promise<void> {
  await write(async (transaction) => {
    const heads = transaction.objectStore("heads");
    const head = await heads.get(id);
    if (!head) throw deletedError();
    await heads.put({ ...head, about: change(head.about as About) });
  });
  notify(id, { type: "changed" });
}

/** It does not wait for the writer, whose next append fails. */
export async function deleteJournal(id: string): Promise<void> {
  await write(async (transaction) => {
    await transaction.objectStore("heads").delete(id);
    await transaction.objectStore("appends").delete(appendsOf(id));
  });
  notify(id, { type: "deleted" });
}
