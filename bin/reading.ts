// Reads the files as a task's documents or rows. One that cannot be read costs none of the others.
import type { Item, Note } from "thoughtgraph";
import { type NamedDocument, readNamedDocument, readRowsOrItems } from "thoughtgraph/files";
import { messageOf } from "../common/attempt.js";
import { UsageError } from "./exit.js";
import type { Flags } from "./flags.js";
import { inCommandWords } from "./messages.js";
import { type Source, sourcesAt } from "./sources.js";

/** Between the files of a task that takes one text. */
export const FILE_GAP = "\n\n";

const TABLE_FILE = /\.(csv|tsv|xlsx|jsonl?)$/i;
const DOCUMENT_FILE = /\.(pdf|docx|eml)$/i;
const MOST_ALIKE = 3;
/** The readers' notes which say that some of a file's text is missing, though a person might see it. */
const LOSSES = /may be scans|is damaged|are damaged|could not be decoded|cut short/;
const ROW_PASSED_OVER = /(was taken for (a title|a total|units)|stands above the table)\.$/;

export interface Rows {
  items: Item[];
  /** In the files' order. None for plain texts. */
  columns: string[];
  /** The column that was added to say which file a row is from. */
  fileColumn?: string;
}

/** What many files have in common, such as page numbers that were set aside, is said once. */
export function inShort(notes: Note[]): Note[] {
  const groups = new Map<string, Note[]>();
  for (const note of notes) {
    const words = note.code === "unreadable_file" ? note.message : note.message.replace(/^.*?: /, "");
    groups.set(words, [...(groups.get(words) ?? []), note]);
  }
  return [...groups].flatMap(([words, all]) =>
    all.length > MOST_ALIKE ? { code: all[0].code, message: `${all.length} files: ${words}` } : all,
  );
}

/** A file that spells a column otherwise would have its rows judged without it. */
function requireColumns(files: { name: string; columns: string[] }[], chosen: string[]): void {
  const shown = files.map(({ columns }) => chosen.filter((column) => columns.includes(column)));
  const fullest = shown.reduce((most, each) => (each.length > most.length ? each : most));
  const short = shown.findIndex((each) => each.length < fullest.length);
  if (short < 0) return;
  const { name, columns } = files[short];
  const lacking = fullest.find((column) => !columns.includes(column));
  throw new UsageError(
    `"${name}" has no column "${lacking}", only ${columns.join(", ")}. Add its own to --columns, or run it by itself.`,
  );
}

export class Reading {
  readonly sources: Source[];
  /** What was assumed or passed over, and with the code `unreadable_file` each file that is left out in whole or in part. */
  readonly notes: Note[] = [];

  constructor(
    paths: string[],
    private readonly flags: Flags,
  ) {
    this.sources = sourcesAt(paths, (message) => this.notes.push({ code: "passed_over", message }));
  }

  documents(): Promise<NamedDocument[]> {
    return this.#each((source) => this.#document(source));
  }

  /** The rows of several files follow each other. A document is one row. */
  async rows(chosenColumns: string[] = []): Promise<Rows> {
    const files = await this.#each(async (source) => ({ name: source.name, ...(await this.#rowsOf(source)) }));
    if (this.sources.length === 1) return files[0];
    for (const file of files) if (file.columns.length === 0) file.columns = ["text"];
    requireColumns(files, chosenColumns);
    const columns = [...new Set(files.flatMap((file) => file.columns))];
    let fileColumn = "file";
    for (let count = 2; columns.includes(fileColumn); count++) fileColumn = `file (${count})`;
    const items = files.flatMap(({ name, items }) =>
      items.map((item) => ({ [fileColumn]: name, ...(typeof item === "string" ? { text: item } : item) })),
    );
    return { items, columns: [fileColumn, ...columns], fileColumn };
  }

  async #document(source: Source): Promise<NamedDocument> {
    const bytes = await source.read();
    const document = await readNamedDocument(bytes, this.#optionsFor(source));
    // Such as a server's error page, which a download saved under the name of the file.
    if (/\.(pdf|docx)$/i.test(source.name) && !document.pages && String.fromCharCode(bytes[0], bytes[1]) !== "PK")
      throw new Error(
        `"${source.name}" is not what its name says, but plain text. If that is right, rename it to .txt`,
      );
    return document;
  }

  async #rowsOf(source: Source): Promise<Rows> {
    const { readAs, header, everyRow } = this.flags;
    const isDocument = DOCUMENT_FILE.test(source.name) || (source.isInFolder && !TABLE_FILE.test(source.name));
    if (readAs === "item" || (!readAs && isDocument))
      return { items: [(await this.#document(source)).text], columns: [] };
    const options = { ...this.#optionsFor(source), format: readAs, header, everyRow };
    const rows = await readRowsOrItems(await source.read(), options);
    if (rows.items.length === 0) throw new Error(`"${source.name}" has a header, and no rows`);
    return rows;
  }

  #optionsFor({ name }: Source) {
    const onNote = ({ code, message }: Note) =>
      this.notes.push({
        code: LOSSES.test(message) ? "unreadable_file" : code,
        message: `${name}: ${inCommandWords(message)}${ROW_PASSED_OVER.test(message) ? " --every-row keeps it." : ""}`,
      });
    return { name, sheet: this.flags.sheet, encoding: this.flags.encoding, onNote };
  }

  async #each<T>(read: (source: Source) => Promise<T>): Promise<T[]> {
    const all: T[] = [];
    const faults: string[] = [];
    for (const source of this.sources) {
      try {
        all.push(await read(source));
      } catch (error) {
        faults.push(`${inCommandWords(messageOf(error)).replace(/\.$/, "")}.`);
      }
    }
    if (all.length === 0) throw new Error(faults.join("\n"));
    for (const fault of faults) this.notes.push({ code: "unreadable_file", message: `Left out: ${fault}` });
    return all;
  }
}
