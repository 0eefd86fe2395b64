import type { State } from "thoughtgraph";
import {
  DOCUMENT_EXAMPLES,
  type Example,
  type Examples,
  INTERSECTION_EXAMPLES,
  KEYWORD_EXAMPLES,
  RANKING_EXAMPLES,
  SORTING_EXAMPLES,
} from "./examples";

export type TaskId = "keyword_counting" | "sorting" | "set_intersection" | "doc_merge" | "ranking";

export interface FieldSpec {
  key: string;
  label: string;
  kind: "text" | "numbers" | "lines" | "documents";
  /** No prompt makes sense while it is empty. */
  required?: boolean;
}

/** What the five-method interface has beyond the task's description: its classes, and the keys of its states. */
export interface Task {
  classPrefix: "KeywordCounting" | "Sorting" | "SetIntersection" | "DocMerge" | "Ranking";
  defaultMethod: string;
  /** The keys that a first state has beside its input. */
  blank: State;
  /** A field is shown when the state has its key. */
  fields: FieldSpec[];
  /** The key that holds a state's share of the input, after a split. */
  shareKey?: string;
  scoresOneAtATime?: boolean;
  examples: Examples;
}

const CURRENT: FieldSpec = { key: "current", label: "Current answer", kind: "text" };

export const TASKS: Record<TaskId, Task> = {
  keyword_counting: {
    classPrefix: "KeywordCounting",
    defaultMethod: "got4",
    blank: { current: "", phase: 0 },
    fields: [
      { key: "sub_text", label: "Passage", kind: "text" },
      { key: "original", label: "Text", kind: "text", required: true },
      CURRENT,
    ],
    shareKey: "sub_text",
    examples: KEYWORD_EXAMPLES,
  },
  sorting: {
    classPrefix: "Sorting",
    defaultMethod: "got",
    blank: { current: "", phase: 0 },
    fields: [
      { key: "unsorted_sublist", label: "Sublist", kind: "numbers" },
      { key: "original", label: "Numbers", kind: "numbers", required: true },
      CURRENT,
    ],
    shareKey: "unsorted_sublist",
    examples: SORTING_EXAMPLES,
  },
  set_intersection: {
    classPrefix: "SetIntersection",
    defaultMethod: "got",
    blank: { current: "", phase: 0 },
    fields: [
      { key: "subset", label: "Part of the second set", kind: "numbers" },
      { key: "set1", label: "First set", kind: "numbers" },
      { key: "set2", label: "Second set", kind: "numbers", required: true },
      CURRENT,
    ],
    shareKey: "subset",
    examples: INTERSECTION_EXAMPLES,
  },
  doc_merge: {
    classPrefix: "DocMerge",
    defaultMethod: "got",
    blank: { parts: [], current: "" },
    fields: [{ key: "documents", label: "Documents", kind: "documents" }, CURRENT],
    scoresOneAtATime: true,
    examples: DOCUMENT_EXAMPLES,
  },
  ranking: {
    classPrefix: "Ranking",
    defaultMethod: "io",
    blank: { current: "" },
    fields: [
      { key: "items", label: "Items, one to a line", kind: "lines" },
      { key: "criterion", label: "Criterion", kind: "text" },
      CURRENT,
    ],
    examples: RANKING_EXAMPLES,
  },
};

export function firstState(task: Task, example: Example, method: string): State {
  return { ...example.input, ...task.blank, method };
}

/** A state's value as text. States can be edited as JSON, so any key can hold anything. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export function documentsOf({ documents }: State): string[] {
  return Array.isArray(documents) ? documents.map(textOf) : [];
}

/** The indices of the documents that a state is about. None stands for all. */
export function partsOf({ parts }: State): number[] {
  return Array.isArray(parts) ? parts.map(Number) : [];
}

/** Whether a state is a part as a split left it. An unsorted part is its own first answer. */
export function isUnsolved(state: State): boolean {
  return state.phase === 1 && (!state.current || state.current === state.unsorted_sublist);
}

/** The part of the input that a state is about, or "" for all of it. */
export function partName(state: State): string {
  const parts = partsOf(state);
  if (parts.length === 0) return textOf(state.part);
  return `${parts.length > 1 ? "Documents" : "Document"} ${parts.map((index) => index + 1).join(", ")}`;
}
