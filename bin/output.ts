// A result as the bytes of a file.
import { extname } from "node:path";
import type { AnswerKind, Result } from "thoughtgraph";
import { writeCsv, writeDocx, writeXlsx } from "thoughtgraph/files";
import { cellText, markdownOf, markdownTable, textOf, warningOf } from "../common/answer-text.js";
import { rowsOf } from "./answer-rows.js";
import { UsageError } from "./exit.js";
import { type Flags, FORMATS, type Format } from "./flags.js";
import type { Job } from "./job.js";

const isTable = (kind: AnswerKind): boolean => ["table", "labels", "ranking", "counts"].includes(kind);

/** Throws unless the answer can have that format, so that this is known before anything is paid for. */
export function formatFor(kind: AnswerKind, { output, format, json }: Flags): Format {
  const possible = FORMATS.filter((each) => kind !== "document" || !["xlsx", "csv"].includes(each));
  const usual = json ? "json" : isTable(kind) ? "csv" : "txt";
  const ending = extname(output ?? "")
    .slice(1)
    .toLowerCase();
  if (format && format !== ending && FORMATS.some((each) => each === ending))
    throw new UsageError(`"${output}" would not be what its name says. Leave --format out, or name it .${format}.`);
  const wanted = format ?? (output === undefined ? usual : ending);
  const chosen = possible.find((each) => each === wanted);
  if (!chosen) {
    const endings = possible.map((each) => `.${each}`).join(", ");
    throw new UsageError(`This answer cannot be written as "${format ?? output}". It can be ${endings}.`);
  }
  if (output === undefined && json && chosen !== "json") throw new UsageError("With --json, --format needs -o.");
  if (output === undefined && process.stdout.isTTY && ["xlsx", "docx"].includes(chosen))
    throw new UsageError(`A terminal cannot show ${chosen}. Name a file with -o.`);
  return chosen;
}

/** `sources` names the documents that the evidence counts. */
export function jsonOf(job: Job, { status, answer, evidence, notes, usage }: Result, journal: string): string {
  const sources = job.documents?.map(({ name }) => name);
  return `${JSON.stringify({ status, answer, evidence, sources, notes, usage, journal }, null, 2)}\n`;
}

export async function contentOf(
  job: Job,
  result: Result,
  format: Exclude<Format, "json">,
  isFile: boolean,
): Promise<Uint8Array | string> {
  const table = isTable(job.kind) || format === "csv" || format === "xlsx" ? rowsOf(job, result) : undefined;
  const markdown = () =>
    table ? `${warningOf(result, false)}${markdownTable(table)}\n` : markdownOf(job.kind, result);
  if (format === "md") return markdown();
  if (format === "docx") return writeDocx(markdown());
  if (format === "txt") {
    const line = (cells: unknown[]) => cells.map((cell) => cellText(cell).replace(/\s+/g, " ")).join("\t");
    const text = table ? [table.columns, ...table.rows].map(line).join("\n") : textOf(job.kind, result.answer);
    return `${isFile && !table ? warningOf(result, false) : ""}${text.trimEnd()}\n`;
  }
  if (!table) throw new Error("This answer is not a table. Run the command again with another -o: no reply is lost.");
  if (format === "xlsx") return writeXlsx(table);
  const csv = await writeCsv(table);
  // The decoder drops the byte order mark, which Excel needs and other programs stumble on.
  return isFile ? csv : new TextDecoder().decode(csv).replaceAll("\r\n", "\n");
}
