import { memo, useEffect, useMemo, useRef, useState } from "react";
import type { AnswerTable, RowId, TableKind } from "thoughtgraph/files";
import { plural } from "../ui/plural";
import { CellDetail, type Corrector } from "./CellDetail";
import { Filters } from "./Filters";
import { Grid, type Place } from "./Grid";
import { type Filter, type Groups, groupsOf, rowsUnder } from "./groups";

interface Props {
  kind: TableKind;
  table: AnswerTable;
  isWaiting: boolean;
  corrector?: Corrector;
}

const PAGE_ROWS = 50;
const HINTS: Record<TableKind, string> = {
  table: "Select a cell to see its quote, or to correct it.",
  labels: "Select a label to see its whole row, or to correct it.",
  ranking: "Select a rank to see its whole row.",
};

function progressOf({ omissions }: AnswerTable, { pending }: Groups): string {
  const unread = new Set(omissions.flatMap(({ doubt, source }) => (doubt === "pending" ? source : []))).size;
  if (unread > 0) return `${plural(unread, "document")} still to read.`;
  return pending.length > 0 ? `${plural(pending.length, "row")} still to come.` : "It may still change.";
}

/** A table a page at a time, beside the cell that is selected. */
export const TableView = memo(function TableView({ kind, table, isWaiting, corrector }: Props) {
  const view = useRef<HTMLDivElement>(null);
  const detail = useRef<HTMLElement>(null);
  const [filter, setFilter] = useState<Filter>("all");
  const [wantedPage, setPage] = useState(0);
  // By id, since other rows may come in above it while the user types.
  const [selection, setSelection] = useState<{ row: RowId; field: number }>();
  const groups = useMemo(() => groupsOf(table, (kind === "labels" && table.fields[0]?.choices) || []), [kind, table]);
  const rows = rowsUnder(filter, groups);
  const pages = Math.max(1, Math.ceil(rows.length / PAGE_ROWS));
  const page = Math.min(wantedPage, pages - 1);
  const shown = rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const selected: Place | undefined = selection && [table.indexOf(selection.row), selection.field];
  const isOpen = selected !== undefined && selected[0] >= 0;
  const cellButton = (which: string) => view.current?.querySelector<HTMLElement>(`tbody ${which}`);

  useEffect(() => {
    if (!selection) return;
    // The detail takes room from the table, or on a narrow page opens below it.
    view.current?.querySelector("tbody [aria-pressed='true']")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    detail.current?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  function close() {
    (cellButton("[aria-pressed='true']") ?? cellButton("[tabindex='0']"))?.focus();
    setSelection(undefined);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears Escape from the controls inside it
    <div ref={view} className="table-view stack" onKeyDown={({ key }) => key === "Escape" && isOpen && close()}>
      <Filters
        groups={groups}
        filter={filter}
        onChange={(chosen) => {
          setFilter(chosen);
          setPage(0);
        }}
      />
      <div className="row spread">
        <p className="hint">
          {isWaiting && <strong>The run is unfinished. {progressOf(table, groups)} </strong>}
          {table.length > 0 && HINTS[kind]}
        </p>
        {pages > 1 && (
          <div className="row hint">
            <button type="button" aria-label="Previous rows" disabled={page === 0} onClick={() => setPage(page - 1)}>
              Previous
            </button>
            <label>
              Page{" "}
              <input
                className="table-page"
                type="number"
                min={1}
                max={pages}
                value={page + 1}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) => setPage(Math.max(0, Math.trunc(Number(target.value)) - 1))}
              />{" "}
              of {pages.toLocaleString("en")}
            </label>
            <button
              type="button"
              aria-label="Next rows"
              disabled={page === pages - 1}
              onClick={() => setPage(page + 1)}
            >
              Next
            </button>
          </div>
        )}
      </div>
      <div className="table-and-cell">
        {shown.length > 0 ? (
          <Grid
            key={JSON.stringify([filter, page])}
            table={table}
            rows={shown}
            selected={selected}
            onSelect={({ id }, field) => setSelection({ row: id, field })}
          />
        ) : (
          <p className="table-empty">
            {filter === "all" ? "No rows" : "No such rows"}
            {isWaiting ? " yet." : "."}
          </p>
        )}
        {isOpen && (
          <section
            key={JSON.stringify(selection)}
            ref={detail}
            className="cell-detail"
            aria-label="Selected cell"
            tabIndex={-1}
          >
            <CellDetail table={table} place={selected} corrector={corrector} onClose={close} />
          </section>
        )}
      </div>
    </div>
  );
});
