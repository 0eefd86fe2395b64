// Replies that the user has edited. The engine takes an edit for one more reply, so the page keeps the account.
import type { Budget, Reply, RunRequest, Usage } from "thoughtgraph";
import { fingerprint } from "../store/fingerprint";

/** It is stored and exported: add only optional keys. */
export interface Edit {
  /** The request's. */
  id: string;
  /** The `fingerprint` of its prompt, since an edit further up can give the same id another prompt. */
  prompt: string;
  /** The reply before the first edit, as a saved run has it. */
  original: Reply & { failed?: boolean };
}

export const FREE_OF_CHARGE = { promptTokens: 0, completionTokens: 0, cost: 0 };

export function editOf(edits: Edit[] | undefined, { id, prompt }: Pick<RunRequest, "id" | "prompt">): Edit | undefined {
  return edits?.find((edit) => edit.id === id && edit.prompt === fingerprint(prompt));
}

/** What it takes to put a request's reply back, so that one which was cut off or refused is so again. */
export function newEdit({ id, prompt, reply, span, notes = [] }: RunRequest): Edit {
  const fault = span ? undefined : notes[0];
  const original = {
    text: reply ?? fault?.message.replace("There was no reply: ", "") ?? "",
    failed: reply === undefined,
    truncated: fault?.code === "truncated",
    refused: fault?.message === "The model declined to answer.",
  };
  return { id, prompt: fingerprint(prompt), original };
}

export function usageWithoutEdits(usage: Usage, editCount = 0): Usage {
  if (editCount === 0) return usage;
  const { unpriced, ...rest } = usage;
  const replies = Math.max(0, usage.replies - editCount);
  return { ...rest, replies, ...(unpriced !== undefined && unpriced < replies && { unpriced }) };
}

export function budgetWithEdits(budget: Budget, editCount = 0): Budget {
  return budget.replies === undefined ? budget : { ...budget, replies: budget.replies + editCount };
}

/** For the labels of a file. */
export function editsFrom(edits: unknown, editCount: unknown): { edits?: Edit[]; editCount?: number } {
  if (edits === undefined && editCount === undefined) return {};
  const isEdit = (each: Partial<Edit> | null) =>
    [each?.id, each?.prompt, each?.original?.text].every((value) => typeof value === "string");
  const isCount = typeof editCount === "number" && Number.isInteger(editCount) && editCount >= 0;
  if (!Array.isArray(edits) || !edits.every(isEdit) || !isCount)
    throw new Error("Its list of edited replies is damaged.");
  return { edits, editCount };
}
