import type { Run, ThoughtGraph } from "thoughtgraph";
import { listJournals, newJournalId, readHead } from "../../journal/database";
import type { RunLabels } from "../../store/about";
import { aboutOf, deleteOldRun, journalIdOf, type OldRecord, oldIdOf, readOldRun } from "../../store/first-release";
import { labelsIn } from "../../store/run-file";
import { usageWithoutEdits } from "../edits";
import type { Origin } from "../state";
import { createJournal } from "./create-journal";
import { Keeper } from "./keeper";

async function keepNew(tg: ThoughtGraph, run: Run, labels: RunLabels): Promise<Keeper> {
  const { status, usage } = run.result();
  const { replies } = usageWithoutEdits(usage, labels.editCount);
  const keeper = Keeper.ofRun(tg, newJournalId(), run, { ...labels, status, replies });
  await keeper.save();
  return keeper;
}

/** The old text goes only once the journal has been read back and found to hold the same run. */
async function moveOldRun(tg: ThoughtGraph, record: OldRecord, text: string): Promise<Keeper> {
  const id = journalIdOf(record);
  const about = aboutOf(record);
  const run = tg.openRun(text);
  const saved = run.save();
  try {
    if (!(await readHead(id))) {
      const writer = await createJournal(tg, id, run, about);
      await writer.close();
    }
  } catch {
    // Unless another tab has just moved it, there is no room. It opens all the same, and its text stays where it is.
    if (!(await readHead(id).catch(() => undefined))) {
      const keeper = Keeper.ofRun(tg, id, tg.openRun(text), about, record.id);
      await keeper.save();
      return keeper;
    }
  } finally {
    run.dispose();
  }
  const keeper = await Keeper.ofJournal(tg, id);
  // If it stays, it is hidden behind its journal, and is deleted with that.
  if (keeper.run.save() === saved) await deleteOldRun(record.id, id).catch(() => {});
  return keeper;
}

async function openSaved(tg: ThoughtGraph, id: string): Promise<Keeper> {
  if (await readHead(id).catch(() => undefined)) return Keeper.ofJournal(tg, id);
  const old = await readOldRun(id);
  if (old) return moveOldRun(tg, old.record, old.text);
  // This tab may know a run by its old id, while another has moved it.
  const moved = (await listJournals("run")).find((head) => oldIdOf(head.id) === id);
  return Keeper.ofJournal(tg, moved?.id ?? id);
}

export function openKeeper(tg: ThoughtGraph, origin: Origin): Promise<Keeper> {
  if ("id" in origin) return openSaved(tg, origin.id);
  if ("problem" in origin) return keepNew(tg, tg.createRun(origin.problem), origin.labels);
  const labels = labelsIn(origin.text, origin.name, origin.budget);
  return keepNew(tg, tg.openRun(origin.text), labels);
}
