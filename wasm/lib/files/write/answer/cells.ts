import type { AnswerCell, CellValue, Doubt } from "./types.js";

const WORDS: Record<Doubt, string> = {
  pending: "not answered yet",
  absent: "the model found none in the document",
  unread: "could not be read",
  unsupported: "not borne out by the document",
  conflict: "in conflict",
  settled: "chosen by the model among several values",
  unanswered: "unanswered",
  noneFits: "unanswered: no label fits",
  unsure: "unsure",
  shortened: "shortened: the model saw only its start",
  unranked: "unranked: its place is a guess",
  tied: "tied: its place could differ",
};

/** @internal */
export const isEmpty = (value: unknown): boolean =>
  value === null || value === undefined || (Array.isArray(value) && value.length === 0);

/** @internal A value within a remark. */
export function inWords(value: unknown): string {
  if (isEmpty(value)) return "empty";
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  return typeof value === "string" ? `“${value}”` : JSON.stringify(value);
}

/** @internal `details` follow the words for a doubt, in brackets. */
export function cellOf(value: CellValue, doubts: Doubt[], details: Partial<Record<Doubt, string>> = {}): AnswerCell {
  const remark = doubts.map((doubt) => (details[doubt] ? `${WORDS[doubt]} (${details[doubt]})` : WORDS[doubt]));
  return { value, doubts, remark: remark.join("; "), quotes: [] };
}

/** @internal A row may lack a column whose name every object has, such as "constructor". */
export const valueIn = <Value>(row: Record<string, Value>, column: string): Value | undefined =>
  Object.hasOwn(row, column) ? row[column] : undefined;

/** @internal */
export function groupedBy<Entry, Key>(entries: readonly Entry[], keyOf: (entry: Entry) => Key): Map<Key, Entry[]> {
  const groups = new Map<Key, Entry[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return groups;
}
