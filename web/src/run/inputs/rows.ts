// An input of the kind `rows` as the form holds it: typed lines, a pasted table, or a file.
import type { Item } from "thoughtgraph";
import { linesOf } from "../../../../common/list-text";
import { columnsOf } from "./columns";

/** What the user has said of the source. The rest is guessed. */
export interface RowSettings {
  format?: "list" | "table";
  header?: boolean;
  everyRow?: boolean;
  sheet?: number;
}

export interface RowsRead {
  items: Item[];
  /** None for strings. */
  columns: string[];
  format?: "list" | "table";
  header?: boolean;
  /** What the reader passed over or assumed. */
  notes?: string[];
}

export interface RowsDraft {
  /** Where the items come from, if not from the typed text. It is empty for those of a link or an example. */
  sourceName?: string;
  /** Kept until a reload, so that it can be read again with other settings. */
  file?: File;
  sheets?: string[];
  settings: RowSettings;
  /** The source or the settings have changed since `read` was made. */
  isStale?: boolean;
  read?: RowsRead;
  /** Why the source could not be read. */
  fault?: string;
  /** The columns that the model sees. All if absent. */
  shown?: string[];
  /** The columns that `shown` was chosen from. The choice holds for as long as a table has the same. */
  shownOf?: string[];
}

export const NO_ROWS: RowsDraft = { settings: {} };

export const readAsLines = (text: string): RowsRead => ({ items: linesOf(text), columns: [], format: "list" });

/** Lines that are known to be no table, whatever they look like. */
export const plainLines = (text: string): RowsDraft => ({ settings: { format: "list" }, read: readAsLines(text) });

const isLine = (item: unknown) =>
  typeof item === "string" && item !== "" && item === item.trim() && !/[\n\r]/.test(item);

/** For a problem's items and columns: the text to show where lines can hold them whole, and the rest. */
export function rowsDraftOf(items: unknown, shown: unknown, order?: string[]): { text: string; rows: RowsDraft } {
  if (!Array.isArray(items) || items.every(isLine)) {
    const text = Array.isArray(items)
      ? items.join("\n")
      : typeof items === "string"
        ? items
        : (JSON.stringify(items) ?? "");
    return { text, rows: plainLines(text) };
  }
  const read = { items, columns: columnsOf(items, order) };
  return {
    text: "",
    rows: { sourceName: "", settings: {}, read, shown: Array.isArray(shown) ? shown.map(String) : undefined },
  };
}

/** An edit keeps the settings. Another text, whose first and last lines are both new, is guessed afresh. */
export function afterTyping(rows: RowsDraft, before: string, after: string): RowsDraft {
  const [old, now] = [linesOf(before), linesOf(after)];
  const isEdit = old[0] === now[0] || old.at(-1) === now.at(-1);
  return { ...rows, settings: isEdit ? rows.settings : {}, isStale: true };
}

/** Nothing if there are none. Throws what the user must put right. */
export function itemsFrom({ read, fault, sheets, settings, sourceName }: RowsDraft, label: string): Item[] | undefined {
  if (sheets && settings.sheet === undefined) throw new Error(`${label}: choose the sheet of ${sourceName} to read.`);
  if (fault) throw new Error(`${label}: ${sourceName ?? "the text"} could not be read.`);
  return read?.items.length ? read.items : undefined;
}

/** Nothing where the model sees all that there is. Throws what the user must put right. */
export function shownFrom({ read, shown }: RowsDraft, label: string): string[] | undefined {
  if (!read?.columns.length) return undefined;
  if (shown?.length === 0) throw new Error(`${label}: tick at least one.`);
  return shown;
}
