// The one comparison that the first release stored. A tab that still runs that release may save it again at any time,
// so its database stays at its version.
import { type IDBPDatabase, openDB } from "idb";
import type { Experiment } from "../state";

export interface OldRecord {
  version: 1;
  experiment: Experiment;
  /** From `compare`. */
  saved: string;
}

const STORE = "comparisons";
const KEY = "last";

async function inDatabase<T>(work: (db: IDBPDatabase) => Promise<T>): Promise<T> {
  const db = await openDB("thoughtgraph-compare", 1, { upgrade: (db) => db.createObjectStore(STORE) });
  return work(db).finally(() => db.close());
}

export async function readOldRecord(): Promise<OldRecord | undefined> {
  const record = await inDatabase((db) => db.get(STORE, KEY));
  if (record && record.version !== 1) throw new Error("Another version of the playground saved it.");
  return record;
}

/** Only if it has not been saved again since. */
export function deleteOldRecord({ saved }: OldRecord): Promise<void> {
  return inDatabase(async (db) => {
    const { store, done } = db.transaction(STORE, "readwrite");
    const remove = async () => (await store.get(KEY))?.saved === saved && store.delete(KEY);
    await Promise.all([remove(), done]);
  });
}
