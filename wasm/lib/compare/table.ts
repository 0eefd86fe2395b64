import { invalidArgument } from "../error.js";
import type { CompareProblem } from "./types.js";

/** Gives the cell of the first of these columns that the table has. */
type Cells = (...names: string[]) => string;

/** Reads a JSON array, or items between commas, with or without brackets. */
function listIn(cell: string): string[] {
  try {
    const parsed: unknown = JSON.parse(cell);
    if (Array.isArray(parsed)) return parsed.map(String);
  } catch {
    // The paper's lists of countries have no quotes.
  }
  const inner = cell.trim().replace(/^\[|\]$/g, "");
  return inner.trim() ? inner.split(",").map((item) => item.trim()) : [];
}

function numbersIn(cell: string): number[] {
  if (!cell.trim()) throw new Error("a list of numbers is missing");
  return listIn(cell).map((item) => {
    if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(item)) throw new Error(`"${item.slice(0, 40)}" is not a number`);
    return Number(item);
  });
}

/** Reads a JSON object of counts, or a list that has a term once for each mention. */
function countsIn(cell: string): Record<string, number> {
  if (!cell.trim()) throw new Error("the expected mentions are missing; write [] for none");
  if (cell.trim().startsWith("{")) return JSON.parse(cell);
  const counts = new Map<string, number>();
  for (const term of listIn(cell)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return Object.fromEntries(counts);
}

interface Layout {
  /** Each of these is needed; `a|b` is either. */
  columns: string[];
  read(cell: Cells, names: string[]): CompareProblem;
}

const LAYOUTS: Layout[] = [
  {
    columns: ["unsorted|numbers"],
    read: (cell) => ({ task: "sorting", input: { numbers: numbersIn(cell("unsorted", "numbers")) } }),
  },
  {
    columns: ["set1", "set2"],
    read: (cell) => ({
      task: "set_intersection",
      input: { set1: numbersIn(cell("set1")), set2: numbersIn(cell("set2")) },
    }),
  },
  {
    columns: ["text", "countries|expected"],
    read: (cell) => ({
      task: "keyword_counting",
      input: { text: cell("text"), subject: cell("subject").trim() || "countries" },
      expected: countsIn(cell("countries", "expected")),
    }),
  },
  {
    columns: ["document1", "document2"],
    read(cell, names) {
      const documents = names.filter((name) => /^document\d+$/.test(name)).map((name) => cell(name));
      return { task: "doc_merge", input: { documents: documents.filter((text) => text.trim()) } };
    },
  },
  {
    columns: ["items", "criterion", "expected"],
    read: (cell) => ({
      task: "ranking",
      input: { items: listIn(cell("items")), criterion: cell("criterion") },
      expected: listIn(cell("expected")),
    }),
  },
];

/** A problem for each row of what `readTable` gives. The columns tell the task; the paper's files fit as they are. */
export function problemsFromTable(table: {
  columns: readonly string[];
  rows: readonly (readonly string[])[];
}): CompareProblem[] {
  if (!Array.isArray(table?.columns) || !Array.isArray(table.rows)) {
    throw invalidArgument("table must have columns and rows, as readTable gives them");
  }
  const names = table.columns.map((name) => name.toLowerCase().replace(/[\s_]/g, ""));
  const layout = LAYOUTS.find(({ columns }) =>
    columns.every((column) => column.split("|").some((name) => names.includes(name))),
  );
  if (!layout) {
    const known = LAYOUTS.map(({ columns }) => columns.map((column) => column.split("|").at(-1)).join(", ")).join(
      "; or ",
    );
    throw invalidArgument(
      `The columns (${table.columns.join(", ").slice(0, 200)}) fit no task. The header must name: ${known}`,
    );
  }
  if (table.rows.length === 0) throw invalidArgument("The table has no rows below its header");
  return table.rows.map((row, index) => {
    const cell: Cells = (...wanted) => row[names.findIndex((name) => wanted.includes(name))] ?? "";
    try {
      return { id: cell("id").trim() || String(index), ...layout.read(cell, names) };
    } catch (error) {
      throw invalidArgument(`Row ${index + 1} below the header: ${(error as Error).message}`);
    }
  });
}
