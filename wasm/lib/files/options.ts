import { invalidArgument, ThoughtGraphError } from "../error.js";
import type { Note } from "../types.js";

export interface ReadOptions {
  /** The file's name, for messages and as a hint to its format. A `File` brings its own. */
  name?: string;
  /** Such as `"shift_jis"`, for text that is not in UTF-8, UTF-16 or Windows-1252. */
  encoding?: string;
  /** Which sheet of a workbook, or table of a page: its name in any case, or its index from 0 in `readSheetNames`. */
  sheet?: string | number;
  /** Called for each thing that was passed over or assumed. */
  onNote?: (note: Note) => void;
}

export interface TableOptions extends ReadOptions {
  /** Whether the first row names the columns. Guessed unless given. */
  header?: boolean;
  /** Passes over no row or line as a title, as units or as a total. */
  everyRow?: boolean;
}

export interface ListOptions extends TableOptions {
  /** Which column of a table: its name in any case, or its index from 0. */
  column?: string | number;
  /** `"list"` takes text that looks like a table for a plain list. Guessed unless given. */
  format?: "list" | "table";
}

export interface NumberListOptions extends ListOptions {
  /** The decimal mark. Needed only where the numbers leave it open, as `1,234` does. */
  decimal?: "." | ",";
}

type FailureCode =
  | "ambiguous_column"
  | "ambiguous_number"
  | "ambiguous_sheet"
  | "damaged_file"
  | "empty_file"
  | "encrypted_file"
  | "limit_exceeded"
  | "not_a_number"
  | "scanned_pdf"
  | "unknown_column"
  | "unknown_sheet"
  | "unsupported_file";

const isText = (value: unknown): boolean => typeof value === "string";

const RULES: Record<keyof NumberListOptions, [(value: unknown) => boolean, string]> = {
  name: [isText, "a string"],
  encoding: [isText, "a string"],
  sheet: [(value) => isText(value) || Number.isInteger(value), "a name or an index"],
  onNote: [(value) => typeof value === "function", "a function"],
  header: [(value) => typeof value === "boolean", "true or false"],
  everyRow: [(value) => typeof value === "boolean", "true or false"],
  column: [(value) => isText(value) || Number.isInteger(value), "a name or an index"],
  format: [(value) => value === "list" || value === "table", '"list" or "table"'],
  decimal: [(value) => value === "." || value === ",", '"." or ","'],
};

/** One call of a reader: its options, and its way of reporting. */
export class Context {
  readonly options: NumberListOptions;
  readonly name: string;

  constructor(source: unknown, options: NumberListOptions) {
    if (typeof options !== "object" || options === null) throw invalidArgument("options must be an object");
    for (const [key, value] of Object.entries(options)) {
      if (!Object.hasOwn(RULES, key))
        throw invalidArgument(`options.${key} is not one of ${Object.keys(RULES).join(", ")}`);
      const [isValid, wanted] = RULES[key as keyof NumberListOptions];
      if (value !== undefined && !isValid(value)) throw invalidArgument(`options.${key} must be ${wanted}`);
    }
    this.options = options;
    this.name = options.name ?? (source instanceof Blob && "name" in source ? String(source.name) : "");
  }

  hasExtension(...extensions: string[]): boolean {
    return extensions.some((extension) => this.name.toLowerCase().endsWith(`.${extension}`));
  }

  passOver(message: string): void {
    this.options.onNote?.({ code: "passed_over", message });
  }

  assume(message: string): void {
    this.options.onNote?.({ code: "assumed", message });
  }

  /** `complaint` goes on from the file's name: "is empty". */
  failure(code: FailureCode, complaint: string, cause?: unknown): ThoughtGraphError {
    const subject = this.name ? `"${this.name}"` : "The input";
    return new ThoughtGraphError(code, `${subject} ${complaint}`, cause === undefined ? undefined : { cause });
  }
}

/** A short quotation, for a message. */
export function quoted(text: string): string {
  const start = text.slice(0, 60).replace(/\s+/g, " ");
  return `"${start}${text.length > 60 ? "…" : ""}"`;
}

/** "a, b, c and 4 more". */
export function listed(items: readonly (string | number)[], most = 30): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
