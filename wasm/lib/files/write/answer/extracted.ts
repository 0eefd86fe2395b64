// The table whose rows come from documents.
import type { Document, NamedDocument } from "../../../documents.js";
import type { ExtractedRow, ExtractionEvidence, ExtractionInput, Gap, RejectedValue } from "../../../extraction.js";
import type { Span } from "../../../types.js";
import { cellOf, groupedBy, inWords, isEmpty, valueIn } from "./cells.js";
import { fieldsOf } from "./fields.js";
import type { AnswerCell, Doubt, Omission, RowId, TableResult, Uncorrected } from "./types.js";

const NO_EVIDENCE: ExtractionEvidence = { cells: [], rows: [], gaps: [], conflicts: [], rejected: [], unread: [] };

function named(document: Document, index: number): NamedDocument {
  const whole = typeof document === "string" ? { name: "", text: document } : document;
  return { ...whole, name: whole.name || `Document ${index + 1}` };
}

const whyRejected = ({ value, reason }: RejectedValue) => `${inWords(value)}: ${reason}`;

function omissionsOf({ unread, rejected }: ExtractionEvidence, isWaiting: boolean): Omission[] {
  const stretches = unread.map((stretch): Omission => {
    const { span, page } = stretch;
    const where = `characters ${span.start + 1} to ${span.end}${page ? `, from page ${page}` : ""}`;
    const what = isWaiting ? "not read yet" : "could not be read";
    const remark = `${what}${span.end > span.start ? ` (${where})` : ""}: rows may be missing`;
    return { ...stretch, doubt: isWaiting ? "pending" : "unread", remark };
  });
  const rowless = rejected.filter(({ row }) => row === undefined);
  const values = [...groupedBy(rowless, ({ source }) => source)].map(([source, list]): Omission => {
    const why = new Set(
      list.map((each) =>
        each.field ? `${each.field} ${whyRejected(each)}` : `${inWords(each.quote)}: ${each.reason}`,
      ),
    );
    const remark = `left out, as not borne out by the document (${[...why].join("; ")})`;
    return { source, doubt: "unsupported", remark };
  });
  return [...stretches, ...values].sort((a, b) => a.source - b.source);
}

const passageKey = ({ source, span }: { source: number; span?: Span }) => `${source}:${span?.start}-${span?.end}`;

/** Finds the row of a thing. A cell that was empty may have been filled since, but no value may have changed. */
function thingFinder(answer: ExtractedRow[], origins: ExtractionEvidence["rows"]): (id: RowId) => number {
  const byPassage = groupedBy([...answer.keys()], (row) => passageKey(origins[row]));
  const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  return (id) => {
    if (typeof id !== "object" || id === null) return -1;
    const values = Object.entries(id.values ?? {});
    const fitting = (byPassage.get(passageKey(id)) ?? []).filter((row) =>
      values.every(([field, value]) => isEmpty(value) || isSame(value, answer[row][field])),
    );
    const found = fitting.length > 1 ? fitting.filter((row) => isSame(answer[row], id.values)) : fitting;
    return found.length === 1 ? found[0] : -1;
  };
}

/** @internal */
export function extractedTable(input: ExtractionInput, result: TableResult): Uncorrected {
  const answer = (result.answer ?? []) as ExtractedRow[];
  const evidence = (result.evidence as ExtractionEvidence | undefined) ?? NO_EVIDENCE;
  const isWaiting = result.status === "waiting";
  // It missed a value in a test text, so its word that a document has none is worth nothing.
  const hasModelFailed = result.notes?.some(({ code }) => code === "model_failed");
  const documents = input.documents.map(named);
  const fields = fieldsOf(input.schema);

  function byCell<Entry extends { row?: number; field?: string }>(entries: Entry[]) {
    const groups = groupedBy(entries, ({ row, field }) => `${row} ${field}`);
    return (row: number, field: string) => groups.get(`${row} ${field}`) ?? [];
  }
  const [quotesOf, gapsOf] = [byCell(evidence.cells), byCell(evidence.gaps)];
  const [conflictsOf, rejectedOf] = [byCell(evidence.conflicts), byCell(evidence.rejected)];

  function doubtFor(reason: Gap["reason"]): Doubt {
    if (reason === "absent" && hasModelFailed) return "unread";
    return reason === "unread" && isWaiting ? "pending" : reason;
  }

  function cellAt(row: number, field: string): AnswerCell {
    const value = valueIn(answer[row], field) ?? null;
    const conflict = conflictsOf(row, field).at(0);
    const rejected = rejectedOf(row, field);
    const doubts = gapsOf(row, field).map(({ reason }): Doubt => doubtFor(reason));
    if (conflict?.chosen !== undefined) doubts.push("settled");
    const versions = conflict?.versions.map((version) => inWords(version.value)).join(" or ");
    const partly = isEmpty(value) ? undefined : "in part of the document";
    const unsupported = [...new Set(rejected.map(whyRejected))].join("; ");
    const details = { conflict: versions, settled: versions, unread: partly, pending: partly, unsupported };
    return { ...cellOf(value, doubts, details), quotes: quotesOf(row, field), versions: conflict?.versions, rejected };
  }

  const rowOfDocument = new Map(evidence.rows.map(({ source }, row) => [source, row]));
  return {
    given: ["document"],
    fields,
    documents,
    length: answer.length,
    caveats: hasModelFailed ? ["the model found nothing, not even in a test text"] : [],
    omissions: input.each ? omissionsOf(evidence, isWaiting) : [],
    indexOf: input.each ? thingFinder(answer, evidence.rows) : (id) => rowOfDocument.get(id as number) ?? -1,
    row(index) {
      const origin = evidence.rows[index];
      const { source, span } = origin;
      return {
        id: input.each ? { source, span, values: answer[index] } : source,
        given: [documents[source].name],
        cells: fields.map(({ name }) => cellAt(index, name)),
        origin,
      };
    },
  };
}
