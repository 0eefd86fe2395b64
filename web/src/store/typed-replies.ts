// Replies that the user has typed and not yet used. They outlive their box, and a reload.
import { recall, remember } from "./tab";

export interface TypedReply {
  text: string;
  /** The `fingerprint` of the prompt that it answers. */
  prompt: string;
}

/** The box of the paste queue. That of an edit is the id of its request. */
export const QUEUE = "paste queue";
const KEY = "typed-replies";
const typed = new Map(Object.entries(recall<Record<string, TypedReply>>(KEY) ?? {}));
let isStored = true;

export function typedReply(runId: string, box: string): TypedReply | undefined {
  return typed.get(`${runId} ${box}`);
}

export function keepTypedReply(runId: string, box: string, reply: TypedReply | undefined): void {
  if (reply) typed.set(`${runId} ${box}`, reply);
  else typed.delete(`${runId} ${box}`);
  isStored = remember(KEY, typed.size > 0 ? Object.fromEntries(typed) : undefined);
}

addEventListener("beforeunload", (event) => {
  if (!isStored) event.preventDefault();
});
