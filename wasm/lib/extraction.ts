import type { Document } from "./documents.js";
import type { ProblemSettings } from "./problems.js";
import type { StandardSchema } from "./standard-schema.js";
import type { JsonSchema, Span } from "./types.js";

export interface ExtractionInput<Schema = JsonSchema | StandardSchema> {
  documents: readonly Document[];
  /** An object whose properties are the fields: text, a number, a date, a boolean, a choice, or a list of one of these. */
  schema: Schema;
  /** Such as `"payment"`: gives a row for each such thing, and not one for each document. */
  each?: string;
}

/** An extraction whose schema gives the type of its rows. */
export interface ExtractionProblem<Fields> extends ProblemSettings {
  task: "extraction";
  input: ExtractionInput<StandardSchema<Fields>>;
  method?: "auto";
}

/** A date is text, as in `"2026-03-05"`. */
export type FieldValue = string | number | boolean;

/** Every field is there. One without a value is `null`, though a list that the document does not fill is empty. */
export type ExtractedRow<Fields = Record<string, FieldValue | FieldValue[]>> = {
  -readonly [Name in keyof Fields]-?: Exclude<Fields[Name], undefined> | null;
};

/** A stretch of one of the documents. */
export interface SourceSpan {
  /** An index into `documents`. */
  source: number;
  span: Span;
  /** From 1, if the document has pages. */
  page?: number;
}

/** `text.slice(span.start, span.end) === quote`, where `text` is that of the source. */
export interface SourceQuote extends SourceSpan {
  quote: string;
}

/** What a value rests on. */
export interface QuotedCell extends SourceQuote {
  /** An index into the answer. */
  row: number;
  field: string;
  /** In a list, which of its values. */
  index?: number;
}

/** Why a field has no value, or why its value may not be all. */
export interface Gap {
  row: number;
  field: string;
  /**
   * - `absent`: the whole document was read, and the model says that it does not state this.
   * - `unread`: some of the document got no usable reply for this field.
   * - `unsupported`: the model gave a value that the document does not bear out. See `rejected`.
   * - `conflict`: the document gives several values, and none was chosen. See `conflicts`.
   */
  reason: "absent" | "unread" | "unsupported" | "conflict";
}

export interface FieldConflict {
  row: number;
  field: string;
  versions: (SourceQuote & { value: FieldValue })[];
  /** The index of the version that is in the answer, if the model settled on one. */
  chosen?: number;
}

/** A value that the model gave, and that is not in the answer. */
export interface RejectedValue {
  source: number;
  /** None if nothing of its row could be found. */
  row?: number;
  /** None for the passage that was to name a row's thing. */
  field?: string;
  /** Both as the model wrote them. */
  value: unknown;
  quote: string;
  /** In words, such as "the quote is not in the document". */
  reason: string;
}

export interface ExtractionEvidence {
  /** One for each value of the answer. */
  cells: QuotedCell[];
  /** For each row, its document, and with `each` the passage that names its thing. */
  rows: (Pick<SourceQuote, "source"> & Partial<SourceQuote>)[];
  /** At most one for each field of each row. Any but `absent` makes the run incomplete. */
  gaps: Gap[];
  conflicts: FieldConflict[];
  rejected: RejectedValue[];
  /** The stretches that got no usable reply at all. With `each`, rows may be missing there. */
  unread: SourceSpan[];
}
