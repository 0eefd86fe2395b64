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
  concurrency: 1,
  code: localServerCode("your-model"),
};

function currentChoice(): ModelChoice {
  const { kind } = settings.get();
  if (kind === "demo") return demoChoice;
  if (kind === "paste") return pasteChoice;
  if (kind === "browser") return browserChoice(browserModel.get());
  const { preset, form } = chosenProvider(settings.get());
  return providerChoice(preset, form, keyFor(form.baseURL).text);
}

export const modelChoice = new Observable(currentChoice());

for (const source of [settings, keys, browserModel]) source.subscribe(() => modelChoice.set(currentChoice()));
settings.subscribe(() => providerWarning.set(undefined));

/** The one choice of the whole page. */
export function useModelChoice(): ModelChoice {
  return useObservable(modelChoice);
}

export function chooseModelKind(kind: ModelKind): void {
  changeSettings({ kind });
}
