import type { ExtractionEvidence, Result } from "thoughtgraph";
import { type AnswerRows, type AnswerTable, answerRows, type Correction, type TableKind } from "thoughtgraph/files";
import { cellText, inline, markdownTable, warningOf } from "../../../common/answer-text";
import { download } from "../export";
import type { Downloadable } from "../export/Downloads";
import { downloadCsv, downloadExcel } from "../export/office";
import { rowsOf } from "./words";

/** A table, and what it was made from. */
export interface Tabled {
  kind: TableKind;
  input: object;
  result: Result;
  table: AnswerTable;
  /** Those that apply. */
  corrections: Correction[];
  /** It is a ranking of plain texts. */
  isList: boolean;
}

const laidOut = ({ kind, input, result, corrections }: Tabled): AnswerRows =>
  answerRows(kind, input, result, corrections);

function numberedList(tabled: Tabled, escaped: (text: string) => string): string {
  const lines = laidOut(tabled).rows.map(
    ([item, rank, remark]) => `${rank}. ${escaped(cellText(item))}${remark ? ` (${remark})` : ""}`,
  );
  return lines.join("\n");
}

export function copiedText(tabled: Tabled): string {
  return tabled.isList ? numberedList(tabled, String) : markdownTable(laidOut(tabled));
}

function markdownOf(tabled: Tabled): string {
  const body = tabled.isList ? numberedList(tabled, inline) : markdownTable(laidOut(tabled));
  return `${warningOf(tabled.result, tabled.corrections.length > 0)}${body}\n`;
}

/** The answer with its corrections, and evidence in which each quote is still that of its cell's value. */
function correctedResult({ kind, result, table, corrections }: Tabled): Pick<Result, "answer" | "evidence"> {
  if (corrections.length === 0) return result;
  const rows = rowsOf(table).map(({ cells }) => cells);
  if (kind !== "table") return { answer: rows.map(([label]) => label?.value), evidence: result.evidence };
  const names = table.fields.map(({ name }) => name);
  const evidence = result.evidence as ExtractionEvidence;
  return {
    answer: rows.map((cells) => Object.fromEntries(cells.map(({ value }, at) => [names[at], value]))),
    evidence: {
      ...evidence,
      cells: rows.flatMap((cells, row) =>
        cells.flatMap(({ quotes }, at) => quotes.map((quote) => ({ ...quote, row, field: names[at] }))),
      ),
      gaps: evidence.gaps.filter(({ row, field }) => !rows[row]?.[names.indexOf(field)]?.correction),
    },
  };
}

function jsonOf(tabled: Tabled): string {
  const { status, notes, usage } = tabled.result;
  const { answer, evidence } = correctedResult(tabled);
  const { columns, rows: lists } = laidOut(tabled);
  const rows = lists.map((cells) => Object.fromEntries(columns.map((column, at) => [column, cells[at]])));
  const corrections = tabled.corrections.length > 0 ? tabled.corrections : undefined;
  return `${JSON.stringify({ status, rows, answer, evidence, corrections, notes, usage }, null, 2)}\n`;
}

export function downloadsOf(name: string, tabled: Tabled): Downloadable[] {
  return [
    { format: "Excel", save: () => downloadExcel(name, laidOut(tabled)) },
    { format: "CSV", save: () => downloadCsv(name, laidOut(tabled)) },
    { format: "Markdown", save: () => download(`${name}.md`, markdownOf(tabled), "text/markdown") },
    { format: "JSON", save: () => download(`${name}.json`, jsonOf(tabled), "application/json") },
  ];
}
