import type { NamedDocument } from "../../../documents.js";
import type {
  ExtractedRow,
  FieldConflict,
  FieldValue,
  RejectedValue,
  SourceQuote,
  SourceSpan,
} from "../../../extraction.js";
import type { Result } from "../../../problems.js";
import type { Span } from "../../../types.js";

/** The kinds of answer that have a row for each item, document or thing. */
export type TableKind = "table" | "labels" | "ranking";

/** A result. For a run that still waits, its result with `answerSoFar()` spread over it. */
export type TableResult = Pick<Result, "status" | "answer" | "evidence"> & Partial<Pick<Result, "notes">>;

export type CellValue = FieldValue | FieldValue[] | null;

/**
 * Names a row whatever other rows come and go: by its index in `items` or `documents`, or with `each` by the passage
 * that names its thing. One passage can name several things, so the row must also still have the `values` that it had.
 */
export type RowId = number | { source: number; span?: Span; values: ExtractedRow };

/** A person's value for a cell. Of several for one cell, the last holds. */
export interface Correction {
  row: RowId;
  /** For a label, leave it out. */
  field?: string;
  value: CellValue;
  /** What the new value rests on, as when it is one of a conflict's versions. */
  quote?: SourceQuote;
}

/** A column that the run fills in. */
export interface AnswerField {
  name: string;
  type: "string" | "number" | "integer" | "boolean" | "date";
  /** The only values that it takes. */
  choices?: FieldValue[];
  isList: boolean;
}

/**
 * Why a cell is empty or doubtful. Most are a `Gap`'s reason or the name of a list in the evidence. `pending` is for what
 * a waiting run has yet to answer, and `settled` for a conflict in which the model chose.
 */
export type Doubt =
  | "pending"
  | "absent"
  | "unread"
  | "unsupported"
  | "conflict"
  | "settled"
  | "unanswered"
  | "noneFits"
  | "unsure"
  | "shortened"
  | "unranked"
  | "tied";

export interface AnswerCell {
  value: CellValue;
  /** A corrected cell has none. */
  doubts: Doubt[];
  /** The doubts or the correction, in words. Empty if there is nothing to say. */
  remark: string;
  /** What the value rests on. In a list, `index` says which of its values. */
  quotes: (SourceQuote & { index?: number })[];
  /** The values among which a document leaves a choice. */
  versions?: FieldConflict["versions"];
  rejected?: RejectedValue[];
  correction?: Correction;
}

export interface AnswerRow {
  id: RowId;
  /** A value for each of the table's `given` columns. */
  given: unknown[];
  /** One for each of its `fields`. */
  cells: AnswerCell[];
  /** In a `table`, the row's document, and with `each` the passage that names its thing. */
  origin?: Pick<SourceQuote, "source"> & Partial<SourceQuote>;
}

/** With `each`: a place where rows may be missing. */
export interface Omission extends Partial<SourceSpan> {
  source: number;
  doubt: "pending" | "unread" | "unsupported";
  remark: string;
}

export interface AnswerTable {
  /** The columns that come from the input: those of the items, or the document's name. */
  given: string[];
  fields: AnswerField[];
  /** Empty unless the kind is `table`. Each has a name. */
  documents: NamedDocument[];
  length: number;
  /** Rows are made when they are asked for, since there may be 200,000. */
  row(index: number): AnswerRow;
  /** -1 unless exactly one row has that id. */
  indexOf(id: RowId): number;
  omissions: Omission[];
  /** What holds for every row, such as that the run is unfinished. */
  caveats: string[];
  /** The corrections that fit no cell. */
  unapplied: { correction: Correction; reason: string }[];
}

/** @internal A table as the run gave it. */
export type Uncorrected = Omit<AnswerTable, "unapplied">;
