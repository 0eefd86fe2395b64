// The worker that holds one open run, so that the core's work never holds up the page.
import { load } from "thoughtgraph";
import { expose, proxy } from "../../worker/calls";
import type { Origin, Update } from "../state";
import { openKeeper } from "./open";
import { OpenRun } from "./open-run";

async function open(origin: Origin, send: (update: Update) => Promise<void>) {
  const keeper = await openKeeper(await load(), origin);
  return proxy(Object.assign(new OpenRun(keeper, send), { problem: () => keeper.run.problem() }));
}

export type Open = typeof open;

expose(open);
