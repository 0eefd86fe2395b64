import { Notice } from "../../ui/Notice";
import { plural } from "../../ui/plural";
import { Segmented } from "../../ui/Segmented";
import { FileChoice } from "../FileChoice";
import { RowsPreview } from "./RowsPreview";
import type { RowSettings, RowsDraft } from "./rows";
import { Tick } from "./Tick";

/** Files whose cells are no matter of guessing. */
const HAS_OWN_CELLS = /\.(xlsx|json|jsonl)$/i;
const ON_A_ROW = /^(Row \d|The rows above)|was taken for a title/;

interface Props {
  rows: RowsDraft;
  unit: string;
  onSettings(settings: RowSettings): void;
}

/** What was read of a text or a file, and the ways to have it read otherwise. */
export function RowsReading({ rows, unit, onSettings }: Props) {
  const { sourceName, file, sheets, settings, read, fault, shown } = rows;
  const isTyped = sourceName === undefined;
  const canReread = isTyped || file !== undefined;
  const set = (part: RowSettings) => onSettings({ ...settings, ...part });
  const notes = read?.notes ?? [];
  if (isTyped && !fault && !read?.items.length && read?.format !== "table") return null;
  return (
    <>
      {sheets && file && (
        <FileChoice
          fileName={file.name}
          question={{ about: "sheet", options: sheets }}
          value={settings.sheet}
          onChange={(sheet) => onSettings({ sheet })}
        />
      )}
      {fault && <Notice tone="error">{fault}</Notice>}
      <div className="row spread">
        {read && (
          <p className="rows-count" role="status">
            {read.columns.length > 0
              ? `${plural(read.items.length, "row")}, ${plural(read.columns.length, "column")}`
              : plural(read.items.length, unit)}
          </p>
        )}
        {canReread && (read || fault) && !HAS_OWN_CELLS.test(sourceName ?? "") && (
          <Segmented
            label="Read it as"
            options={{ list: "Plain lines", table: "A table" }}
            value={settings.format ?? read?.format ?? "table"}
            onChange={(format) => onSettings({ format })}
          />
        )}
      </div>
      {read && !(isTyped && read.format === "list") && <RowsPreview read={read} shown={shown} />}
      {canReread && (read?.header ?? settings.header) !== undefined && (
        <Tick
          label="The first row names the columns"
          checked={Boolean(settings.header ?? read?.header)}
          onChange={(header) => set({ header })}
        />
      )}
      {notes.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
      {canReread && (settings.everyRow || notes.some((note) => ON_A_ROW.test(note))) && (
        <Tick label="Keep every row" checked={Boolean(settings.everyRow)} onChange={(everyRow) => set({ everyRow })} />
      )}
    </>
  );
}
