// Runs in IndexedDB. What is stored here must open in every later release: add optional keys, or add a version.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Budget, Result } from "thoughtgraph";

/** What the playground knows of a run beside the run itself. */
export interface RunLabels {
  title: string;
  documentNames?: string[];
  /** Where its replies have come from, in words. */
  sources: string[];
  /** Whether any reply is from the simulated model. */
  simulated: boolean;
}

export interface RunRecord extends RunLabels {
  version: 1;
  id: string;
  /** Counts the saves, so that two tabs cannot overwrite each other's replies. */
  revision: number;
  updatedAt: number;
  status: Result["status"];
  replies: number;
  budget: Budget;
}

interface Schema extends DBSchema {
  records: { key: string; value: RunRecord };
  /** From `run.save()`. Apart from the records, so that listing runs does not read them. */
  texts: { key: string; value: string };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opened?.then((db) => db.close(), Boolean);
    opened = undefined;
  };
  opened ??= openDB<Schema>("thoughtgraph", 1, {
    upgrade(db) {
      db.createObjectStore("records", { keyPath: "id" });
      db.createObjectStore("texts");
    },
    blocking: forget,
    terminated: forget,
  });
  return opened.catch((error) => {
    forget();
    throw error;
  });
}

export function newRunId(): string {
  // randomUUID is missing from pages that are not served securely.
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Stores the run and gives its record, which has a new id if another tab has saved the run meanwhile. */
export async function putRun(record: RunRecord, text: string): Promise<RunRecord> {
  const transaction = (await database()).transaction(["records", "texts"], "readwrite");
  const write = async () => {
    const stored = await transaction.objectStore("records").get(record.id);
    const id = stored && stored.revision !== record.revision ? newRunId() : record.id;
    const next = { ...record, id, revision: record.revision + 1 };
    await transaction.objectStore("texts").put(text, id);
    await transaction.objectStore("records").put(next);
    return next;
  };
  return (await Promise.all([write(), transaction.done]))[0];
}

export async function getRun(id: string): Promise<{ record: RunRecord; text: string }> {
  const transaction = (await database()).transaction(["records", "texts"]);
  const [record, text] = await Promise.all([
    transaction.objectStore("records").get(id),
    transaction.objectStore("texts").get(id),
  ]);
  if (!record || !text) throw new Error("That run is no longer saved in this browser.");
  if (record.version !== 1) throw new Error("A later release of the playground saved that run.");
  return { record, text };
}

/** The latest first. */
export async function listRuns(): Promise<RunRecord[]> {
  return (await (await database()).getAll("records")).sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function deleteRun(id: string): Promise<void> {
  const transaction = (await database()).transaction(["records", "texts"], "readwrite");
  await Promise.all([
    transaction.objectStore("records").delete(id),
    transaction.objectStore("texts").delete(id),
    transaction.done,
  ]);
}
