// Which comparison the browser keeps. There is one, and a new one takes its place.
import { ThoughtGraphError } from "thoughtgraph";
import { canStore, deleteJournal, type Head, listJournals, newJournalId } from "../../journal/database";
import { StoredJournal } from "../../journal/journals";
import type { About, Experiment } from "../state";
import { deleteOldRecord, type OldRecord, readOldRecord } from "./first-release";
import { KeptComparison } from "./kept";

/** The same in every tab and at every try, so that a move can be repeated. */
const MOVED_ID = "first-release-comparison";

export async function latestHead(): Promise<Head<About> | undefined> {
  return (await canStore()) ? (await listJournals<About>("comparison"))[0] : undefined;
}

function isOf({ experiment }: OldRecord, { problems, about }: KeptComparison): boolean {
  const plan = [experiment.problems, experiment.methods, experiment.model.label];
  return JSON.stringify(plan) === JSON.stringify([problems, about.methods, about.model.label]);
}

/** What the first release stored moves into a journal. Until that succeeds, it is shown from where it is. */
export async function openLatest(): Promise<KeptComparison | undefined> {
  if (!(await canStore())) return undefined;
  const old = await readOldRecord();
  const head = await latestHead();
  const stored = head && (await KeptComparison.read(head.id));
  if (!old || (stored && !(stored.id === MOVED_ID && isOf(old, stored)))) return stored;
  const kept = stored ?? new KeptComparison(MOVED_ID, old.experiment);
  kept.unstored = old.saved;
  try {
    await kept.store();
    await deleteOldRecord(old);
  } catch {
    // Nothing is lost, and Resume or the next visit tries again.
    kept.fault = undefined;
  }
  return kept;
}

async function discard(kept: KeptComparison): Promise<void> {
  if (kept.memory) return;
  await deleteJournal(kept.id);
  const old = await readOldRecord();
  if (old && isOf(old, kept)) await deleteOldRecord(old);
}

/** Stores a new comparison in place of `last`. Meanwhile no tab can go on with that, and `check` may refuse. */
export async function replace(
  last: KeptComparison | undefined,
  experiment: Experiment,
  check: () => Promise<void>,
): Promise<KeptComparison> {
  const lock = last?.isStored ? new StoredJournal(last.id) : undefined;
  await lock?.lock();
  try {
    await check();
    const kept = new KeptComparison(newJournalId(), experiment, (await canStore()) ? undefined : []);
    await kept.store().catch(async (error) => {
      // The last one may be what fills the storage.
      if (!last || !(error instanceof ThoughtGraphError && error.code === "storage_full")) throw error;
      await discard(last);
      await kept.store();
    });
    if (last) await discard(last);
    kept.fault = undefined;
    return kept;
  } finally {
    await lock?.close();
  }
}
