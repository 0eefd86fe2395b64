// The page's one comparison. It lives outside React, so that it runs on while another view is shown.
import { type Budget, ThoughtGraphError } from "thoughtgraph";
import { type CompareProgress, type Comparison, compare } from "thoughtgraph/compare";
import { messageOf } from "../attempt";
import { Brake } from "../models/brake";
import { instantDemoModel } from "../models/demo";
import type { ModelChoice } from "../models/source";
import { Observable } from "../observable";
import { type Experiment, readKept, writeKept } from "./kept";

const REFRESH_MS = 300;

export interface Session {
  phase: "opening" | "idle" | "running" | "pausing";
  experiment?: Experiment;
  comparison?: Comparison;
  /** Why it stopped, unless it ended or was paused. */
  error?: string;
  isOverBudget?: boolean;
  isUnsaved?: boolean;
}

export const session = new Observable<Session>({ phase: "opening" });
let brake: Brake | undefined;
/** A Resume that waits for a pause to end. */
let next: (() => void) | undefined;

function update(change: Partial<Session>): void {
  session.set({ ...session.get(), ...change });
}

/** Saves first, so that what the page shows survives a reload. */
async function record(experiment: Experiment, comparison: Comparison): Promise<void> {
  const isSaved = await writeKept({ experiment, saved: comparison.saved });
  update({ experiment, comparison, isUnsaved: !isSaved });
}

/** The rows of a saved comparison, with no request. */
function standing({ problems, methods }: Experiment, saved?: string): Promise<Comparison> {
  return compare({ problems, methods, saved, model: instantDemoModel, signal: AbortSignal.abort() });
}

async function reopen(): Promise<void> {
  try {
    const kept = await readKept();
    if (kept) update({ experiment: kept.experiment, comparison: await standing(kept.experiment, kept.saved) });
  } catch (error) {
    update({ error: `The last comparison could not be opened. ${messageOf(error)}` });
  }
  update({ phase: "idle" });
}
void reopen();

/** Starts an experiment in place of the last, or with `saved` goes on with it. */
export async function runExperiment(
  experiment: Experiment,
  choice: ModelChoice,
  budget?: Budget,
  saved?: string,
): Promise<void> {
  if (!choice.model || session.get().phase !== "idle") return;
  brake = new Brake(choice.model);
  const { model, signal } = brake;
  update({ phase: "running", error: undefined, isOverBudget: false });

  let timer: ReturnType<typeof setTimeout> | undefined;
  const onProgress = ({ snapshot }: CompareProgress) => {
    timer ??= setTimeout(() => {
      timer = undefined;
      void record(experiment, snapshot());
    }, REFRESH_MS);
  };
  try {
    await record(experiment, await standing(experiment, saved));
    const { problems, methods, prices } = experiment;
    const options = { problems, methods, prices, model, budget, saved, signal, onProgress };
    const comparison = await compare({ ...options, concurrency: choice.concurrency }).finally(() =>
      clearTimeout(timer),
    );
    await record(experiment, comparison);
    update({
      phase: "idle",
      isOverBudget: comparison.status === "waiting" && session.get().phase === "running" && !next,
    });
  } catch (error) {
    if (error instanceof ThoughtGraphError && error.saved)
      await record(experiment, await standing(experiment, error.saved));
    update({ phase: "idle", error: messageOf(error) });
  }
  const waited = next;
  next = undefined;
  waited?.();
}

export function resume(choice: ModelChoice, budget?: Budget): void {
  const goOn = () => {
    const { experiment, comparison } = session.get();
    if (experiment) void runExperiment(experiment, choice, budget, comparison?.saved);
  };
  if (session.get().phase === "pausing") {
    next = goOn;
    update({ phase: "running" });
  } else goOn();
}

export function pause(): void {
  next = undefined;
  update({ phase: "pausing" });
  brake?.pause();
}

export function stopNow(): void {
  brake?.stopNow();
}
