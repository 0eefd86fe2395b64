// The saved runs: those in journals, and those of the first release that have not yet moved to one.
import { deleteJournal, listJournals } from "../journal/database";
import type { RunAbout } from "./about";
import { aboutOf, deleteOldRun, journalIdOf, listOldRuns, oldIdOf } from "./first-release";

export interface SavedRun {
  id: string;
  updatedAt: number;
  about: RunAbout;
}

/** The latest first. */
export async function listRuns(): Promise<SavedRun[]> {
  // In this order, a run that moves meanwhile is not missed.
  const old = await listOldRuns();
  const journals = await listJournals<RunAbout>("run");
  const moved = new Set(journals.map(({ id }) => id));
  const unmoved = old
    .filter((record) => !moved.has(journalIdOf(record)))
    .map((record) => ({ id: record.id, updatedAt: record.updatedAt, about: aboutOf(record) }));
  return [...journals, ...unmoved].sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function deleteRun(id: string): Promise<void> {
  // A move that was interrupted leaves the old text, which would bring the run back.
  const oldId = oldIdOf(id);
  await (oldId ? deleteOldRun(oldId, id) : deleteOldRun(id));
  await deleteJournal(id);
}
