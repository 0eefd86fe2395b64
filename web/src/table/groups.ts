import type { FieldValue } from "thoughtgraph";
import type { AnswerTable } from "thoughtgraph/files";
import { needsLook } from "./Flags";

/** The indices of the rows that each filter lets through. */
export interface Groups {
  all: number[];
  doubtful: number[];
  corrected: number[];
  pending: number[];
  byLabel: Map<string, number[]>;
}

export type Filter = Exclude<keyof Groups, "byLabel" | "pending"> | { label: string };

/** `labels` are the values of the first field to group by. */
export function groupsOf(table: AnswerTable, labels: FieldValue[]): Groups {
  const byLabel = new Map(labels.map((label): [string, number[]] => [String(label), []]));
  const groups: Groups = { all: [], doubtful: [], corrected: [], pending: [], byLabel };
  for (let index = 0; index < table.length; index++) {
    const { cells } = table.row(index);
    groups.all.push(index);
    if (cells.some(({ doubts }) => doubts.some(needsLook))) groups.doubtful.push(index);
    if (cells.some(({ doubts }) => doubts.includes("pending"))) groups.pending.push(index);
    if (cells.some(({ correction }) => correction)) groups.corrected.push(index);
    const value = cells[0]?.value;
    for (const label of Array.isArray(value) ? value : [value]) byLabel.get(label as string)?.push(index);
  }
  return groups;
}

export function rowsUnder(filter: Filter, groups: Groups): number[] {
  return typeof filter === "string" ? groups[filter] : (groups.byLabel.get(filter.label) ?? []);
}
