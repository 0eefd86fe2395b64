// The runs that the first release stored, each as one text. A run moves to a journal when it is opened.
// A tab that still runs that release may save a run again at any time, so the database stays at its version.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { RunAbout } from "./about";

export interface OldRecord extends RunAbout {
  version: 1;
  id: string;
  /** Counts the saves. */
  revision: number;
  updatedAt: number;
}

interface Schema extends DBSchema {
  records: { key: string; value: OldRecord };
  /** From `run.save()`. */
  texts: { key: string; value: string };
}

async function inDatabase<T>(work: (db: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const db = await openDB<Schema>("thoughtgraph", 1, {
    upgrade(db) {
      db.createObjectStore("records", { keyPath: "id" });
      db.createObjectStore("texts");
    },
  });
  return work(db).finally(() => db.close());
}

/** Each save has a journal of its own, so a move can be repeated, and a later save is never taken for a moved one. */
export function journalIdOf({ id, revision, updatedAt }: OldRecord): string {
  return `${id}.${revision}.${updatedAt}`;
}

/** The id that a journal's run had in the first release, if it comes from there. */
export function oldIdOf(journalId: string): string | undefined {
  return /^([^.]+)\./.exec(journalId)?.[1];
}

export function aboutOf({ title, documentNames, sources, simulated, budget, status, replies }: OldRecord): RunAbout {
  return { title, documentNames, sources, simulated, budget, status, replies };
}

export function listOldRuns(): Promise<OldRecord[]> {
  return inDatabase((db) => db.getAll("records"));
}

export function readOldRun(id: string): Promise<{ record: OldRecord; text: string } | undefined> {
  return inDatabase(async (db) => {
    const transaction = db.transaction(["records", "texts"]);
    const [record, text] = await Promise.all([
      transaction.objectStore("records").get(id),
      transaction.objectStore("texts").get(id),
    ]);
    return record && text ? { record, text } : undefined;
  });
}

/** With `journalId`, only if it has not been saved again since that journal was made of it. */
export function deleteOldRun(id: string, journalId?: string): Promise<void> {
  return inDatabase(async (db) => {
    const transaction = db.transaction(["records", "texts"], "readwrite");
    const remove = async () => {
      const record = await transaction.objectStore("records").get(id);
      if (!record || (journalId && journalId !== journalIdOf(record))) return;
      await transaction.objectStore("records").delete(id);
      await transaction.objectStore("texts").delete(id);
    };
    await Promise.all([remove(), transaction.done]);
  });
}
