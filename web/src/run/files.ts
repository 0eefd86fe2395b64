import { type InputKind, ThoughtGraphError } from "thoughtgraph";
import { listText } from "../../../common/list-text";

const DOCUMENTS = ".docx,.pdf,.xlsx,.html,.htm,.eml,.md,.txt,text/*";
const LISTS = `${DOCUMENTS},.csv,.tsv,.json`;

export const FILE_TYPES = {
  text: DOCUMENTS,
  items: LISTS,
  labels: LISTS,
  numbers: ".xlsx,.txt,.csv,.tsv,.json,text/*",
};

export type FileKind = keyof typeof FILE_TYPES;

export function isFileKind(kind: InputKind): kind is FileKind {
  return Object.hasOwn(FILE_TYPES, kind);
}

/** What the user has chosen to read of a file, each by its index. */
export interface Choice {
  sheet?: number;
  column?: number;
  decimal?: number;
}

export const SUBJECTS: Record<keyof Choice, string> = { sheet: "Sheet", column: "Column", decimal: "Decimal mark" };

const DECIMAL_MARKS = [
  { mark: ".", title: "A point, as in 1,250.5" },
  { mark: ",", title: "A comma, as in 1.250,5" },
] as const;

export interface Question {
  about: keyof Choice;
  options: string[];
}

/** A file as the text of a field, with what was passed over; or what must first be chosen. */
export async function readInto(
  kind: FileKind,
  file: File,
  { decimal, ...choice }: Choice = {},
): Promise<{ text: string; pages?: number[]; notes: string[] } | Question> {
  const { readItems, readNamedDocument, readNumberList, readSheetNames, readTable } = await import(
    "thoughtgraph/files"
  );
  const notes: string[] = [];
  const options = { ...choice, onNote: ({ message }: { message: string }) => notes.push(message) };
  try {
    if (kind === "text") return { ...(await readNamedDocument(file, options)), notes };
    if (kind === "numbers") {
      const mark = decimal === undefined ? undefined : DECIMAL_MARKS[decimal]?.mark;
      return { text: (await readNumberList(file, { ...options, decimal: mark })).join(", "), notes };
    }
    const items = await readItems(file, options);
    // A column that holds each row's label names most of them many times.
    const names = new Set(items.map((item) => item.replaceAll("\n", " ")));
    return { text: listText([...names]), notes };
  } catch (error) {
    const code = error instanceof ThoughtGraphError && error.code;
    if (code === "ambiguous_sheet") return { about: "sheet", options: await readSheetNames(file) };
    if (code === "ambiguous_column") return { about: "column", options: (await readTable(file, choice)).columns };
    if (code === "ambiguous_number" && decimal === undefined)
      return { about: "decimal", options: DECIMAL_MARKS.map(({ title }) => title) };
    throw error;
  }
}
