import { Observable, useObservable } from "../observable";
import { browserChoice, browserModel } from "./browser";
import { demoChoice } from "./demo";
import { keyFor, keys } from "./keys";
import { providerChoice, providerWarning } from "./provider";
import { changeSettings, chosenProvider, type ModelKind, settings } from "./settings";
import { localServerCode, type ModelChoice } from "./source";

const pasteChoice: ModelChoice = {
  kind: "paste",
  label: "Pasted replies",
  identity: "paste",
  concurrency: 1,
  code: localServerCode("your-model"),
};

/** The same settings give the same choice, since another choice pauses a run. */
let lastProvider: { madeFrom: string; choice: ModelChoice } | undefined;

function currentChoice(): ModelChoice {
  const { kind } = settings.get();
  if (kind === "demo") return demoChoice;
  if (kind === "paste") return pasteChoice;
  if (kind === "browser") return browserChoice(browserModel.get());
  const { preset, form } = chosenProvider(settings.get());
  const key = keyFor(form.baseURL).text;
  const madeFrom = JSON.stringify([preset.name, form, key]);
  if (lastProvider?.madeFrom !== madeFrom) lastProvider = { madeFrom, choice: providerChoice(preset, form, key) };
  return lastProvider.choice;
}

export const modelChoice = new Observable(currentChoice());

for (const source of [settings, keys, browserModel]) {
  source.subscribe(() => {
    const choice = currentChoice();
    if (choice !== modelChoice.get()) modelChoice.set(choice);
  });
}
settings.subscribe(() => providerWarning.set(undefined));

/** The one choice of the whole page. */
export function useModelChoice(): ModelChoice {
  return useObservable(modelChoice);
}

export function chooseModelKind(kind: ModelKind): void {
  changeSettings({ kind });
}
