// The page's side of the comparison, which a worker holds. It lives outside React, so that it runs on in another view.
import type { Budget } from "thoughtgraph";
import { messageOf } from "../../../common/attempt";
import { modelChoice } from "../models/choice";
import { providerWarning } from "../models/provider";
import { chosenProvider, settings, withoutSecrets } from "../models/settings";
import type { ModelChoice } from "../models/source";
import { Observable } from "../observable";
import { transfer, wrap } from "../worker/calls";
import { serveModel } from "../worker/model-port";
import { changeDraft, draft, type Plan } from "./draft";
import { type ComparedModel, canGoOn, repliesIn, type SourceSettings, type State } from "./state";
import type { Runner } from "./worker/runner";

export interface Session extends State {
  /** The worker has yet to open the last comparison, or to start the next. */
  isBusy: boolean;
  /** It was paused because the model's settings changed. */
  isOutdated?: boolean;
}

export const session = new Observable<Session>({ here: { phase: "idle" }, isBusy: true });

const worker = new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
const runner = wrap<Runner>(worker);
/** Until the worker has taken them, its states may have an earlier budget. */
let budgetsUnderWay = 0;

function update(change: Partial<Session>): void {
  session.set({ ...session.get(), ...change });
}

function ask(done: Promise<unknown>): Promise<unknown> {
  return done.catch((error) => update({ error: messageOf(error) }));
}

function whileBusy(done: Promise<unknown>): void {
  update({ isBusy: true, isOutdated: false });
  void ask(done).then(() => update({ isBusy: false }));
}

/** The page has one budget field, which shows the budget of a comparison that can go on. */
function showBudget({ shown }: State): void {
  const budget = shown && canGoOn(shown.table) && shown.about.budget;
  if (budget && budgetsUnderWay === 0 && JSON.stringify(budget) !== JSON.stringify(draft.get().budget))
    changeDraft({ budget });
}

worker.addEventListener("message", ({ data: { state } }: MessageEvent<{ state?: State }>) => {
  if (!state) return;
  const { isBusy, isOutdated } = session.get();
  showBudget(state);
  session.set({ ...state, isBusy, isOutdated: isOutdated && !state.elsewhere });
});
worker.addEventListener("error", () => update({ error: "The page could not start its worker. Reload it." }));
whileBusy(runner.open());

// No model may go on spending once the page shows other settings.
modelChoice.subscribe(() => {
  const { here, isBusy, isOutdated } = session.get();
  if (here.phase !== "running" && !isBusy) return;
  pause();
  update({ isOutdated: isOutdated || here.phase === "running" });
});

addEventListener("beforeunload", (event) => {
  const { whyUnsaved, shown } = session.get();
  if (whyUnsaved && shown?.about.model.kind !== "demo") event.preventDefault();
});

export function comparedModel({ kind, label, identity }: ModelChoice): ComparedModel {
  if (kind !== "provider") return { kind, label, identity };
  const { baseURL, temperature } = chosenProvider(settings.get()).form;
  const heat = temperature.trim() ? `the temperature ${Number(temperature)}` : "no temperature";
  return { kind, label, identity, settings: `${withoutSecrets(baseURL.trim())} with ${heat}` };
}

function sourceOf(choice: ModelChoice): [SourceSettings, MessagePort] {
  if (!choice.model) throw new Error("The model is not ready.");
  providerWarning.set(undefined);
  const { concurrency, prices } = choice;
  const port = serveModel(choice.model);
  return [{ model: comparedModel(choice), concurrency, prices }, transfer(port, [port])];
}

/** Starts a comparison in place of the one that is shown. */
export function start(plan: Plan, choice: ModelChoice): void {
  const { shown, isBusy } = session.get();
  if (isBusy) return;
  const experiment = { ...plan, model: comparedModel(choice), prices: choice.prices, budget: draft.get().budget };
  const seen = shown && { id: shown.id, replies: repliesIn(shown.table) };
  whileBusy(runner.start(experiment, seen, ...sourceOf(choice)));
}

export function resume(choice: ModelChoice): void {
  const { shown } = session.get();
  if (shown) whileBusy(runner.resume(shown.id, draft.get().budget, ...sourceOf(choice)));
}

export function setBudget(budget: Budget): void {
  const { here, elsewhere } = session.get();
  // While a model spends, the field shows the old budget as in force until the worker has the new one.
  if (here.phase === "idle" && !elsewhere) changeDraft({ budget });
  providerWarning.set(undefined);
  budgetsUnderWay++;
  const taken = runner.setBudget(budget).then(() => budgetsUnderWay === 1 && changeDraft({ budget }));
  void ask(taken).then(() => {
    budgetsUnderWay--;
    // If it could not be stored, the field must not claim that it counts.
    showBudget(session.get());
  });
}

export function pause(): void {
  void ask(runner.pause());
}

export function stopNow(): void {
  void ask(runner.stopNow());
}

/** Gives up the replies under way, and asks for them again. */
export function askAgain(choice: ModelChoice): void {
  stopNow();
  resume(choice);
}
