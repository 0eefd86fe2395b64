// What the Run view shows. It is held outside React, since the saved runs open things into it.
import { useSyncExternalStore } from "react";
import type { ReferenceGraph, ThoughtGraph } from "thoughtgraph";
import { getRun } from "../store/runs";
import { remember } from "../store/tab";
import { OPEN_RUN_KEY, Session } from "./session";

export type Staged =
  { session: Session; reference?: never } | { session?: never; reference: ReferenceGraph; name: string };

let staged: Staged | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useStaged(): Staged | undefined {
  return useSyncExternalStore(subscribe, () => staged);
}

export function openSession(): Session | undefined {
  return staged?.session;
}

/** Settles when the run that was there has been paused and saved. */
export async function stage(next: Staged | undefined): Promise<void> {
  const previous = staged?.session;
  staged = next;
  if (!next?.session) remember(OPEN_RUN_KEY, undefined);
  for (const listener of listeners) listener();
  await previous?.close();
}

/** Whether the open run may give way to another: it is saved, or the user gives it up. */
export function mayLeaveRun(): boolean {
  return !staged?.session?.atRisk || confirm("The open run could not be saved. Leave it without exporting it?");
}

export async function stageSavedRun(tg: ThoughtGraph, id: string): Promise<void> {
  if (staged?.session?.snapshot().record.id === id) return;
  const { record, text } = await getRun(id);
  await stage({ session: new Session(tg.openRun(text), record) });
}

addEventListener("visibilitychange", () => staged?.session?.flush());
addEventListener("beforeunload", (event) => {
  staged?.session?.flush();
  if (staged?.session?.atRisk) event.preventDefault();
});
