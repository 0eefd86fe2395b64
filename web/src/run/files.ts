import { type InputKind, ThoughtGraphError } from "thoughtgraph";

export const FILE_TYPES = {
  text: ".docx,.pdf,.md,.txt,text/*",
  items: ".docx,.pdf,.md,.txt,.csv,.tsv,.json,text/*",
  numbers: ".txt,.csv,.tsv,.json,text/*",
};

export type FileKind = keyof typeof FILE_TYPES;

export function isFileKind(kind: InputKind): kind is FileKind {
  return Object.hasOwn(FILE_TYPES, kind);
}

/** A file as the text of a field, with what was passed over; or, for a table, the columns to choose from. */
export async function readInto(
  kind: FileKind,
  file: File,
  column?: number,
): Promise<{ text: string; notes: string[] } | { columns: string[] }> {
  const { readDocument, readItems, readNumberList, readTable } = await import("thoughtgraph/files");
  const notes: string[] = [];
  const onNote = ({ message }: { message: string }) => notes.push(message);
  try {
    if (kind === "text") return { text: await readDocument(file, { onNote }), notes };
    if (kind === "numbers") return { text: (await readNumberList(file, { onNote, column })).join(", "), notes };
    const items = await readItems(file, { onNote, column });
    return { text: items.map((item) => item.replaceAll("\n", " ")).join("\n"), notes };
  } catch (error) {
    if (!(error instanceof ThoughtGraphError && error.code === "ambiguous_column")) throw error;
    return { columns: (await readTable(file)).columns };
  }
}
