// Runs a job against a model, and stops it when the user asks.
import { existsSync, statSync } from "node:fs";
import {
  type AnyProblem,
  contextTokensFor,
  type Prices,
  type Result,
  solve,
  type ThoughtGraph,
  type Usage,
} from "thoughtgraph";
import { fileJournal } from "thoughtgraph/node";
import type { Flags } from "./flags.js";
import { counted, say, usageInWords } from "./messages.js";
import type { Models } from "./models.js";
import { Progress } from "./progress.js";

const NOTHING: Usage = { replies: 0, promptTokens: 0, completionTokens: 0, cost: 0 };
/** npm passes on a Ctrl+C that the terminal has sent already. */
const SAME_PRESS_MS = 100;

export interface Outlook {
  spent: Usage;
  /** With a model that makes no mistakes. */
  rest: Usage;
}

/** `contextTokens` is asked only for a new run, since one that has begun keeps its own. */
export async function outlookOf(
  tg: ThoughtGraph,
  problem: AnyProblem,
  journal: string,
  prices: Prices | undefined,
  contextTokens?: () => Promise<number | undefined>,
): Promise<Outlook> {
  if (!existsSync(journal) || statSync(journal).size === 0) {
    const options = { contextTokens: problem.options?.contextTokens ?? (await contextTokens?.()), ...problem.options };
    return { spent: NOTHING, rest: tg.estimate({ ...problem, options }, { prices }) };
  }
  const { run, close } = await tg.openJournal(fileJournal(journal), problem);
  try {
    return { spent: run.result().usage, rest: tg.estimate(run, { prices }) };
  } finally {
    await close();
    run.dispose();
  }
}

/** The first Ctrl+C pauses, and the second aborts. So does a request to terminate, which will not wait long. */
function listenForStops(): { pause: AbortSignal; signal: AbortSignal; end(): void } {
  const [pause, abort] = [new AbortController(), new AbortController()];
  let firstPress = Infinity;
  const terminate = () => abort.abort();
  const interrupt = () => {
    if (performance.now() - firstPress > SAME_PRESS_MS) abort.abort();
    if (pause.signal.aborted) return;
    firstPress = performance.now();
    say("Waiting for the replies under way. Press Ctrl+C again to stop without them.");
    pause.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", terminate);
  return {
    pause: pause.signal,
    signal: abort.signal,
    end: () => void process.off("SIGINT", interrupt).off("SIGTERM", terminate),
  };
}

export async function solveLive(
  tg: ThoughtGraph,
  problem: AnyProblem,
  models: Models,
  journal: string,
  { budget, prices, quiet }: Flags,
): Promise<Result> {
  let progress: Progress | undefined;
  if (!quiet) {
    const { spent, rest } = await outlookOf(tg, problem, journal, prices, () => contextTokensFor(models.model));
    if (spent.replies > 0) say(`The journal has ${counted(spent.replies, "reply", "replies")} already.`);
    if (rest.replies > 0) say(`Expected${spent.replies > 0 ? " for the rest" : ""}: ${usageInWords(rest)}.`);
    progress = new Progress(spent, rest.replies);
  }
  const { end, ...stops } = listenForStops();
  try {
    const onEvent = progress?.onEvent;
    return await solve(problem, { ...models, ...stops, journal: fileJournal(journal), budget, prices, onEvent });
  } finally {
    end();
    progress?.end();
  }
}
