// What the Run view shows. It is held outside React, since the saved runs open things into it.
import type { ReferenceGraph, ThoughtGraph } from "thoughtgraph";
import { Observable, useObservable } from "../observable";
import { getRun } from "../store/runs";
import { remember } from "../store/tab";
import { OPEN_RUN_KEY, Session } from "./session";

export type Staged =
  { session: Session; reference?: never } | { session?: never; reference: ReferenceGraph; name: string };

const staged = new Observable<Staged | undefined>(undefined);

export function useStaged(): Staged | undefined {
  return useObservable(staged);
}

export function openSession(): Session | undefined {
  return staged.get()?.session;
}

/** Settles when the run that was there has been stopped and saved. */
export async function stage(next: Staged | undefined): Promise<void> {
  const previous = openSession();
  if (!next?.session) remember(OPEN_RUN_KEY, undefined);
  staged.set(next);
  await previous?.close();
}

/** Goes to the Run view from another. On a narrow page the stage is below the form. */
export function showStage(): void {
  const reveal = () => requestAnimationFrame(() => document.querySelector(".stage")?.scrollIntoView());
  addEventListener("hashchange", reveal, { once: true });
  location.hash = "#run";
}

/** Whether the open run may give way to another: that loses nothing, or the user accepts the loss. */
export function mayLeaveRun(): boolean {
  const risk = openSession()?.risk;
  return !risk || confirm(risk);
}

export async function stageSavedRun(tg: ThoughtGraph, id: string): Promise<void> {
  if (openSession()?.snapshot().record.id === id) return;
  const { record, text } = await getRun(id);
  await stage({ session: new Session(tg.openRun(text), record) });
}

addEventListener("visibilitychange", () => openSession()?.flush());
addEventListener("beforeunload", (event) => {
  openSession()?.flush();
  if (openSession()?.risk) event.preventDefault();
});
