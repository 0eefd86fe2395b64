/** A text, or a row of a table, which keeps its columns. */
export type Item = string | Record<string, unknown>;
