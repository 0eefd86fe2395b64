// The worker that holds one open run, so that the core's work never holds up the page.
import { type AnyProblem, load } from "thoughtgraph";
import { expose, proxy } from "../../worker/calls";
import type { Origin, Update } from "../state";
import { openKeeper } from "./open";
import { OpenRun } from "./open-run";

/** The page is told the problem first, unless it gave it. */
async function open(
  origin: Origin,
  setProblem: (problem: AnyProblem) => Promise<void>,
  send: (update: Update) => Promise<void>,
) {
  const tg = await load();
  const keeper = await openKeeper(tg, origin);
  if (!("problem" in origin)) await setProblem(keeper.run.problem());
  return proxy(new OpenRun(tg, keeper, send));
}

export type Open = typeof open;

expose(open);
