import { ThoughtGraphError } from "thoughtgraph";
import { messageOf } from "../../../../common/attempt";
import { inFileWords } from "../form-words";
import { usefulColumns } from "./columns";
import { type RowSettings, type RowsDraft, type RowsRead, readAsLines } from "./rows";

/** The form has a box to tick for this guess, and the reader's note on it names an option of the library. */
const ON_THE_HEADER = /option `header/;
const MAY_BE_TABLE = /[,;\t|[{]/;

async function read(source: File | string, settings: RowSettings): Promise<RowsRead> {
  const isTyped = typeof source === "string";
  const { format } = settings;
  if (isTyped && (!source.trim() || format === "list" || (!format && !MAY_BE_TABLE.test(source))))
    return readAsLines(source);
  const { readRowsOrItems } = await import("thoughtgraph/files");
  const notes: string[] = [];
  const found = await readRowsOrItems(source, { ...settings, onNote: ({ message }) => notes.push(message) });
  // Typed lines are taken as they are, with any bullet or title.
  if (isTyped && found.format === "list") return readAsLines(source);
  return { ...found, notes: notes.filter((note) => !ON_THE_HEADER.test(note)) };
}

/** Reads the draft's file, or else the typed text. */
export async function readRows(rows: RowsDraft, text: string): Promise<RowsDraft> {
  const settled = { ...rows, isStale: false, read: undefined, fault: undefined };
  try {
    const found = await read(rows.file ?? text, rows.settings);
    const { items, columns } = found;
    const keepsTicks = columns.length === 0 || JSON.stringify(columns) === JSON.stringify(rows.shownOf);
    if (keepsTicks) return { ...settled, read: found };
    return { ...settled, read: found, shown: usefulColumns(items, columns), shownOf: columns };
  } catch (error) {
    const needsSheet = error instanceof ThoughtGraphError && error.code === "ambiguous_sheet";
    if (!needsSheet || !rows.file) return { ...settled, fault: inFileWords(messageOf(error), rows.file?.name) };
    return { ...settled, sheets: await (await import("thoughtgraph/files")).readSheetNames(rows.file) };
  }
}
