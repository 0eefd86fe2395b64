// An answer as a table. `answerTable` is for a view, and `answerRows` lays the same out for a file.
import { invalidArgument } from "../../../error.js";
import { type AnswerRows, laidOut } from "./columns.js";
import { corrected } from "./corrections.js";
import { extractedTable } from "./extracted.js";
import { labelsTable, rankingTable } from "./items.js";
import type { AnswerTable, Correction, TableKind, TableResult } from "./types.js";

export type { AnswerRows } from "./columns.js";
export type {
  AnswerCell,
  AnswerField,
  AnswerRow,
  AnswerTable,
  CellValue,
  Correction,
  Doubt,
  Omission,
  RowId,
  TableKind,
  TableResult,
} from "./types.js";

const KINDS = {
  table: { make: extractedTable, needs: ["documents", "schema"] },
  labels: { make: labelsTable, needs: ["items", "labels"] },
  ranking: { make: rankingTable, needs: ["items"] },
};

/** An input of another problem would put answers beside the wrong rows. */
function checkFit(kind: TableKind, input: Record<string, unknown>, { status, answer, evidence }: TableResult): void {
  const { needs } = KINDS[kind];
  const given = input[needs[0]];
  if (!Array.isArray(given) || !needs.every((key) => input[key]))
    throw invalidArgument(`input must be the problem's input, with ${needs.join(" and ")}`);
  if (status === "waiting" && !evidence) return;
  const { rows, indices } = Object(evidence) as { rows?: { source: number }[]; indices?: number[] };
  const used = kind === "table" ? rows?.map(({ source }) => source) : indices;
  const fits = (length: number) =>
    kind === "labels" ? length === given.length : used?.length === length && used.every((at) => at < given.length);
  if (!Array.isArray(answer) || !fits(answer.length))
    throw invalidArgument(`result must be that of this input, with an answer of the kind "${kind}" and its evidence`);
}

/** Each cell of an answer, with its quotes, doubts and correction. `kind` is the `answer` of the task's description. */
export function answerTable(
  kind: TableKind,
  input: object,
  result: TableResult,
  corrections: readonly Correction[] = [],
): AnswerTable {
  if (!Object.hasOwn(KINDS, kind)) throw invalidArgument('kind must be "table", "labels" or "ranking"');
  if (!Array.isArray(corrections)) throw invalidArgument("corrections must be a list");
  checkFit(kind, Object(input), Object(result));
  const table = KINDS[kind].make(input as never, result);
  if (result.status === "waiting") table.caveats.unshift("unfinished run");
  return corrected(kind, table, corrections);
}

/** An answer as rows for `writeXlsx` and `writeCsv`, with its quotes and remarks. A correction that fits no cell throws. */
export function answerRows(
  kind: TableKind,
  input: object,
  result: TableResult,
  corrections: readonly Correction[] = [],
): AnswerRows {
  const table = answerTable(kind, input, result, corrections);
  for (const { correction, reason } of table.unapplied)
    throw invalidArgument(`corrections[${corrections.indexOf(correction)}] cannot be applied. ${reason}`);
  return laidOut(table, kind === "table", kind === "table" ? (input as { each?: string }).each : undefined);
}
