import { type Provider, providers } from "thoughtgraph/models";
import { Observable } from "../observable";
import { readStored, recordOf, withDefaults, writeStored } from "./stored";

export const KINDS = { demo: "Demo", paste: "Paste", provider: "Provider", browser: "In browser" };
export type ModelKind = keyof typeof KINDS;

const CUSTOM: Provider = {
  name: "custom",
  label: "Custom URL",
  adapter: "openAICompatible",
  baseURL: "",
  needsKey: false,
  cors: "Any server with an OpenAI-style API that allows this page's origin (CORS).",
};
export const PRESETS = [...providers, CUSTOM];

/** As typed. Keys are not here: see keys.ts. */
export interface ProviderForm {
  baseURL: string;
  model: string;
  temperature: string;
  concurrency: string;
  contextTokens: string;
  promptPrice: string;
  completionPrice: string;
}

export interface Settings {
  kind: ModelKind;
  preset: string;
  /** By preset, so that switching loses nothing. */
  forms: Record<string, ProviderForm>;
  /** Of a model inside the browser: a hub model's URL, `"url"` or `"file"`. */
  source: string;
  ggufURL: string;
}

function blankForm({ baseURL }: Provider): ProviderForm {
  return {
    baseURL,
    model: "",
    temperature: "",
    concurrency: "",
    contextTokens: "",
    promptPrice: "",
    completionPrice: "",
  };
}

function restore(): Settings {
  const stored = readStored("model");
  const { kind, ...texts } = withDefaults({ kind: "demo", preset: "openai", source: "", ggufURL: "" }, stored);
  const forms = PRESETS.map((each) => [each.name, withDefaults(blankForm(each), recordOf(stored.forms)[each.name])]);
  return {
    ...texts,
    kind: Object.hasOwn(KINDS, kind) ? (kind as ModelKind) : "demo",
    forms: Object.fromEntries(forms),
  };
}

export const settings = new Observable(restore());

/** An address without the password or the query parameters that may be a key. */
export function withoutSecrets(address: string): string {
  return address
    .replace(/\/\/[^/?]*@/, "//")
    .replace(/(?<=[?&])[^=&]*(auth|key|token|secret|sig)[^=&]*=[^&]*&?/gi, "")
    .replace(/[?&]$/, "");
}

export function changeSettings(change: Partial<Settings>): void {
  const next = { ...settings.get(), ...change };
  settings.set(next);
  const forms = Object.entries(next.forms).map(([name, form]) => [
    name,
    { ...form, baseURL: withoutSecrets(form.baseURL) },
  ]);
  writeStored("model", { ...next, forms: Object.fromEntries(forms), ggufURL: withoutSecrets(next.ggufURL) });
}

export function chosenProvider({ preset, forms }: Settings): { preset: Provider; form: ProviderForm } {
  const found = PRESETS.find(({ name }) => name === preset) ?? CUSTOM;
  return { preset: found, form: forms[found.name] ?? blankForm(found) };
}

export function changeForm(change: Partial<ProviderForm>): void {
  const { preset, form } = chosenProvider(settings.get());
  changeSettings({ forms: { ...settings.get().forms, [preset.name]: { ...form, ...change } } });
}
