import { type Journal, type JournaledRun, type Run, type ThoughtGraph, ThoughtGraphError } from "thoughtgraph";
import { StoredJournal } from "../../journal/journals";
import type { RunAbout } from "../../store/about";

/** Makes a run's journal whole or not at all. The library would write a long run in several appends. */
export async function createJournal(tg: ThoughtGraph, id: string, run: Run, about: RunAbout): Promise<JournaledRun> {
  const stored = new StoredJournal(id, { create: { kind: "run", about } });
  let first: string[][] | undefined = [];
  const journal: Journal = {
    async open() {
      if ((await stored.open()).length === 0) return [];
      await stored.close();
      throw new ThoughtGraphError("journal_in_use", "Another tab has just stored it.");
    },
    append: async (lines) => void (first ? first.push(lines) : await stored.append(lines)),
    close: () => stored.close(),
  };
  const writer = await tg.openJournal(journal, run);
  try {
    await writer.flush();
    await stored.append(first.flat());
  } catch (error) {
    await writer.close();
    throw error;
  }
  first = undefined;
  return writer;
}
