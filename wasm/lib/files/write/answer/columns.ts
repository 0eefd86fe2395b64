// Lays a table out for a file: the user's columns, the values, the remarks, and last the quotes, which are wide.
import type { SourceQuote } from "../../../extraction.js";
import { type Cell, type ColumnKind, isPlainNumber } from "../rows.js";
import { inWords } from "./cells.js";
import type { AnswerCell, AnswerField, AnswerRow, AnswerTable } from "./types.js";

/** What `writeXlsx` and `writeCsv` take. */
export interface AnswerRows {
  columns: string[];
  kinds: ColumnKind[];
  rows: Cell[][];
}

interface Column {
  name: string;
  /** The user chose its name. */
  isTheirs?: boolean;
  kind?: ColumnKind;
  cell(row: AnswerRow): unknown;
}

/** A file's cells are read as text. "12.50" is a number beside "3.25", but "1.10" beside "1.2" may be a version. */
function holdsNumbers(cells: unknown[]): boolean {
  const decimals = new Set<number>();
  let hasTrailingZero = false;
  for (const cell of cells) {
    if (typeof cell !== "string" || cell === "") continue;
    if (!isPlainNumber(cell)) return false;
    const [, fraction = ""] = cell.split(".");
    if (fraction) decimals.add(fraction.length);
    hasTrailingZero ||= fraction.endsWith("0");
  }
  return !hasTrailingZero || decimals.size === 1;
}

/** Each of our names that a user's column has gets a number: "label (2)". */
function distinctNames(columns: Column[]): string[] {
  const taken = new Set(columns.flatMap(({ name, isTheirs }) => (isTheirs ? name.trim().toLowerCase() : [])));
  return columns.map(({ name, isTheirs }) => {
    if (isTheirs) return name;
    let free = name;
    for (let count = 2; taken.has(free.toLowerCase()); count++) free = `${name} (${count})`;
    taken.add(free.toLowerCase());
    return free;
  });
}

/** An open conflict has no value, and shows what each of its versions rests on. */
function proofOf({ doubts, quotes, versions = [] }: AnswerCell): SourceQuote[] {
  if (!doubts.includes("conflict")) return quotes;
  return versions.map((version) => ({ ...version, quote: `${inWords(version.value)}: ${version.quote}` }));
}

function quoteColumns(name: string, hasPages: boolean, quotesOf: (row: AnswerRow) => Partial<SourceQuote>[]): Column[] {
  const pagesOf = (row: AnswerRow) => {
    const pages = quotesOf(row).map(({ page }) => page);
    return new Set(pages).size > 1 ? pages : pages[0];
  };
  const textOf = (row: AnswerRow) => quotesOf(row).map(({ quote }) => quote);
  const quote: Column = { name: `${name} quote`, cell: (row) => textOf(row).join("\n") || null };
  return hasPages ? [quote, { name: `${name} page`, cell: pagesOf }] : [quote];
}

/** @internal `each` is what a row of a `table` stands for, unless that is a document. */
export function laidOut(table: AnswerTable, isExtracted: boolean, each?: string): AnswerRows {
  const { fields, documents, caveats, omissions } = table;
  const rows = Array.from({ length: table.length }, (_, index) => table.row(index));
  const hasPages = documents.some(({ pages }) => pages?.length);
  const kindOf = ({ type, isList }: AnswerField) => (type === "date" && !isList ? "date" : undefined);
  const remarksOf = ({ cells }: AnswerRow) =>
    cells.flatMap(({ remark }, at) => (!remark ? [] : isExtracted ? `${fields[at].name}: ${remark}` : remark));
  const remark = (own: string[]) => [...caveats, ...own].join(isExtracted ? "\n" : "; ") || null;

  const remarks: Column = { name: "remark", cell: (row) => remark(remarksOf(row)) };
  const columns: Column[] = [
    ...table.given.map((name, at): Column => {
      const cell = (row: AnswerRow) => row.given[at];
      return isExtracted
        ? { name, cell }
        : { name, cell, isTheirs: true, kind: holdsNumbers(rows.map(cell)) ? "number" : undefined };
    }),
    ...fields.map((field, at): Column => {
      return { name: field.name, isTheirs: isExtracted, kind: kindOf(field), cell: (row) => row.cells[at].value };
    }),
    remarks,
  ];
  if (each) columns.push(...quoteColumns(each, hasPages, (row) => [row.origin ?? {}]));
  for (const [at, { name }] of isExtracted ? fields.entries() : [])
    columns.push(...quoteColumns(name, hasPages, (row) => proofOf(row.cells[at])));

  const lines = rows.map((row) => ({
    source: row.origin?.source ?? 0,
    cells: columns.map(({ cell }) => cell(row) ?? null),
  }));
  const onlyRemark = (first: string | null, own: string[]) =>
    columns.map((column, at) => (column === remarks ? remark(own) : at === 0 ? first : null));
  // A place where rows may be missing has a row of its own, after those of its document.
  for (const { source, remark } of omissions)
    lines.push({ source, cells: onlyRemark(documents[source].name, [remark]) });
  if (omissions.length > 0) lines.sort((a, b) => a.source - b.source);
  if (lines.length === 0 && caveats.length > 0) lines.push({ source: 0, cells: onlyRemark(null, []) });
  return {
    columns: distinctNames(columns),
    kinds: columns.map(({ kind }) => kind ?? "any"),
    rows: lines.map(({ cells }) => cells as Cell[]),
  };
}
