import { download } from "../export";
import { readJournal } from "../journal/database";
import { Session } from "../run/session";
import { readOldRun } from "./first-release";
import { journalFile, type RunFile, runFile } from "./run-file";
import type { SavedRun } from "./runs";

export function downloadFile({ name, text, type }: RunFile): void {
  download(name, text, type);
}

/** What is stored can be taken out even if it no longer opens. */
export async function fileOfSavedRun({ id, about }: SavedRun): Promise<RunFile> {
  const old = await readOldRun(id);
  if (old) return runFile(about, old.text);
  try {
    const session = await Session.open({ id });
    return await session.toFile().finally(() => session.close());
  } catch (error) {
    const journal = await readJournal(id);
    if (!journal) throw error;
    return journalFile(about.title, journal.lines);
  }
}
