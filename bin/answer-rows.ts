// A job's answer as the rows of a table.
import type { Result, Span, Tasks } from "thoughtgraph";
import { answerRows, type Cell, type ColumnKind, type NamedDocument, placeIn } from "thoughtgraph/files";
import { sortedCounts, tableOf } from "../common/answer-text.js";
import { withZeroCounts } from "../common/zero-counts.js";
import type { Job } from "./job.js";
import { FILE_GAP } from "./reading.js";
import { STANDARD_INPUT } from "./sources.js";

export interface Table {
  columns: string[];
  rows: Cell[][];
  kinds?: ColumnKind[];
}

/** Such as "a.pdf, page 4 (2)". The spans are in the documents' joined text, in order. */
function placesOf(spans: Span[], documents: NamedDocument[]): string[] {
  const counts = new Map<string, number>();
  let [index, start] = [0, 0];
  for (const span of spans) {
    while (span.start >= start + documents[index].text.length)
      start += documents[index++].text.length + FILE_GAP.length;
    const place = placeIn(documents[index], span.start - start);
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  return [...counts].map(([place, count]) => `${place} (${count})`);
}

function countsTable({ documents = [] }: Job, result: Result): Table {
  const { positions = {}, groups } = Object(result.evidence) as Tasks["keyword_counting"]["evidence"];
  const entryOf = <T>(all: Record<string, T>, term: string) => (Object.hasOwn(all, term) ? all[term] : undefined);
  const hasPlaces = documents.length > 1 || documents.some(({ name, pages }) => pages && name !== STANDARD_INPUT);
  return {
    columns: ["term", "count", ...(groups ? ["spellings"] : []), ...(hasPlaces ? ["where"] : [])],
    rows: sortedCounts(withZeroCounts("counts", result).answer).map(([term, count]) => [
      term,
      count,
      ...(groups ? [Object.keys(entryOf(groups, term) ?? {})] : []),
      ...(hasPlaces ? [placesOf(entryOf(positions, term) ?? [], documents)] : []),
    ]),
  };
}

/** JavaScript puts a key such as "2024" first, so the file's own order is put back. */
function withColumnsFirst({ columns, rows, kinds }: Required<Table>, first: string[] = []): Table {
  const order = [...new Set([...first.map((name) => columns.indexOf(name)), ...columns.keys()])].filter(
    (at) => at >= 0,
  );
  const pick = <T>(cells: T[]) => order.map((at) => cells[at]);
  return { columns: pick(columns), rows: rows.map(pick), kinds: pick(kinds) };
}

/** A file travels without the command's messages, so each remark gets a row. */
function withRemarks(table: Table, remarks: string[]): Table {
  if (remarks.length === 0) return table;
  const found = table.columns.findLastIndex((name) => /^remark( \(\d+\))?$/.test(name));
  const columns = found < 0 ? [...table.columns, "remark"] : table.columns;
  const at = found < 0 ? table.columns.length : found;
  const rows = remarks.map((remark) => columns.map((_, column) => (column === at ? remark : null)));
  return { ...table, columns, rows: [...table.rows, ...rows] };
}

/** Nothing if the answer has another shape. */
export function rowsOf(job: Job, result: Result): Table | undefined {
  const { kind, problem } = job;
  const messages = (notes: Result["notes"]) => notes.map(({ message }) => message);
  if (kind === "table" || kind === "labels" || kind === "ranking") {
    const table = withColumnsFirst(answerRows(kind, Object(problem.input), result), job.columns);
    return withRemarks(table, messages(result.notes.filter(({ code }) => code === "unreadable_file")));
  }
  const table = kind === "counts" ? countsTable(job, result) : tableOf(kind, result.answer);
  return table && withRemarks(table, result.status === "done" ? [] : messages(result.notes));
}
