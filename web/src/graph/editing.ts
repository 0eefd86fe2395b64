import { createContext } from "react";
import type { RunRequest } from "thoughtgraph";
import { fingerprint } from "../store/fingerprint";
import { typedReply } from "../store/typed-replies";

export interface ReplyEditing {
  runId: string;
  replace(requestId: string, text: string): Promise<void>;
  /** Brings back the reply that was there before any edit. */
  restore(requestId: string): Promise<void>;
}

/** Absent where replies can only be read. */
export const Editing = createContext<ReplyEditing | undefined>(undefined);

/** The edit of a request's reply that was typed and neither used nor cancelled. */
export function draftOf(editing: ReplyEditing | undefined, { id, prompt }: Pick<RunRequest, "id" | "prompt">) {
  const typed = editing && typedReply(editing.runId, id);
  return typed && typed.prompt === fingerprint(prompt) ? typed.text : undefined;
}
