// What the Run view shows. It is held outside React, since the saved runs open things into it.
import { useSyncExternalStore } from "react";
import type { ReferenceGraph, ThoughtGraph } from "thoughtgraph";
import { modelChoice } from "../models/choice";
import { providerWarning } from "../models/provider";
import { Observable, useObservable } from "../observable";
import { recall, remember } from "../store/tab";
import { Session } from "./session";

const OPEN_RUN_KEY = "open-run";
const OPEN_GRAPH_KEY = "open-graph";

/** A graph that the paper's code saved. */
interface GraphFile {
  name: string;
  text: string;
}

export type Staged =
  { session: Session; reference?: never } | { session?: never; reference: ReferenceGraph; name: string };

const staged = new Observable<Staged | undefined>(undefined);
let stopRemembering: (() => void) | undefined;

export function useStaged(): Staged | undefined {
  return useObservable(staged);
}

export function useIsRunWaiting(): boolean {
  const snapshot = useStaged()?.session?.snapshot;
  return useSyncExternalStore((snapshot ?? staged).subscribe, () => snapshot?.get().result.status === "waiting");
}

export function openSession(): Session | undefined {
  return staged.get()?.session;
}

export function isOpen(id: string): boolean {
  return openSession()?.snapshot.get().id === id;
}

/** Settles when the run that was there has been stopped. */
export async function stage(next: Staged | undefined): Promise<void> {
  const previous = openSession();
  const rememberRun = () => remember(OPEN_RUN_KEY, next?.session?.snapshot.get().id);
  stopRemembering?.();
  stopRemembering = next?.session?.snapshot.subscribe(rememberRun);
  rememberRun();
  remember(OPEN_GRAPH_KEY, undefined);
  providerWarning.set(undefined);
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

export async function stageSavedRun(id: string): Promise<void> {
  if (!isOpen(id)) await stage({ session: await Session.open({ id }) });
}

export async function stageGraphFile(tg: ThoughtGraph, file: GraphFile): Promise<void> {
  const stopped = stage({ reference: tg.openReferenceGraph(file.text), name: file.name });
  remember(OPEN_GRAPH_KEY, file);
  await stopped;
}

/** Opens what this tab had open before a reload. If that is gone or damaged, the page starts empty. */
export async function restoreStage(tg: ThoughtGraph): Promise<void> {
  const id = recall<string>(OPEN_RUN_KEY);
  const file = recall<GraphFile>(OPEN_GRAPH_KEY);
  await (id ? stageSavedRun(id) : file && stageGraphFile(tg, file))?.catch(() => stage(undefined));
}

modelChoice.subscribe(() => openSession()?.pauseForSettings());
addEventListener("beforeunload", (event) => {
  if (openSession()?.risk) event.preventDefault();
});
