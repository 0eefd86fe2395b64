import type { Model, Prices } from "thoughtgraph";
import { ThoughtGraphError } from "thoughtgraph";
import { anthropic, gemini, type HttpOptions, openAICompatible, type Provider } from "thoughtgraph/models";
import { readCount, readDollars } from "../../../common/amount";
import { attempt, messageOf } from "../../../common/attempt";
import { Observable } from "../observable";
import { type ProviderForm, withoutSecrets } from "./settings";
import { type ModelChoice, modelCode } from "./source";

const ADAPTERS = { openAICompatible, anthropic, gemini };
const TEST_TIMEOUT_MS = 60_000;

/** The last thing that the adapter warned of, such as a prompt that the server cut. */
export const providerWarning = new Observable<string | undefined>(undefined);

/** Local servers answer few requests at once, and time in their queue counts as silence. */
export function defaultConcurrency(preset: Provider): number {
  return preset.needsKey ? 8 : 2;
}

function temperatureIn(text: string): number | undefined {
  if (!text.trim()) return undefined;
  if (Number(text) >= 0 && Number.isFinite(Number(text))) return Number(text);
  throw new Error("The temperature must be a number, 0 or more, such as 0.7.");
}

function countIn(text: string, name: string, least: number): number | undefined {
  if (!text.trim()) return undefined;
  const count = readCount(text);
  if (count.ok && count.value >= least) return count.value;
  throw new Error(`${name} must be a whole number, ${least} or more.`);
}

function priceIn(text: string, name: string): number | undefined {
  if (!text.trim()) return undefined;
  const price = readDollars(text);
  if (price.ok) return price.value;
  throw new Error(`${name} cannot be read. ${price.message}`);
}

function pricesIn(form: ProviderForm): Prices | undefined {
  const prompt = priceIn(form.promptPrice, "The input price");
  const completion = priceIn(form.completionPrice, "The output price");
  if (prompt === undefined && completion === undefined) return undefined;
  if (prompt === undefined || completion === undefined) throw new Error("Enter both prices, or neither.");
  return { prompt, completion };
}

/** The library's advice names its options. Here they are fields of a form, or are not offered. */
const FORM_WORDS: [library: string, form: string][] = [
  ["Use apiKey or headers", "Use the API key"],
  ["options.contextTokens", "“Context, in tokens”"],
  ["baseURL", "the URL"],
  ["apiKey", "the API key"],
  ["raise idleTimeoutMs or timeoutMs, or ", ""],
  ["the concurrency", "“Requests at once”"],
  ["maxTokens or the budget", "the budget, or pick a model that reasons less"],
];

export function inFormWords(message: string): string {
  return FORM_WORDS.reduce((text, [library, form]) => text.replaceAll(library, form), message).replace(/^the/, "The");
}

function adviceFor(error: unknown, preset: Provider): string {
  const message = inFormWords(messageOf(error));
  const isUnreached = error instanceof ThoughtGraphError && error.code === "network";
  return isUnreached && preset.name !== "custom" && !preset.needsKey
    ? `${message} ${preset.label}: ${preset.cors}`
    : message;
}

function modelOf(preset: Provider, form: ProviderForm, apiKey: string, more?: Partial<HttpOptions>): Model {
  if (!form.baseURL.trim()) throw new Error("Enter the server's URL.");
  if (!form.model.trim()) throw new Error("Enter the model's name.");
  if (preset.needsKey && !apiKey.trim()) throw new Error("Enter an API key.");
  const adapter = ADAPTERS[preset.adapter]({
    baseURL: form.baseURL.trim(),
    model: form.model.trim(),
    apiKey: apiKey.trim() || undefined,
    temperature: temperatureIn(form.temperature),
    onWarning: ({ message }) => providerWarning.set(inFormWords(message)),
    ...more,
  });
  const model: Model = (request) =>
    adapter(request).catch((error: unknown) => {
      throw error instanceof ThoughtGraphError ? new ThoughtGraphError(error.code, adviceFor(error, preset)) : error;
    });
  return Object.assign(model, { limits: adapter.limits });
}

function codeOf(preset: Provider, form: ProviderForm, hasKey: boolean): string {
  const options = [
    `baseURL: ${JSON.stringify(withoutSecrets(form.baseURL.trim()))}`,
    `model: ${JSON.stringify(form.model.trim())}`,
  ];
  if (hasKey) options.push("apiKey: process.env.API_KEY");
  if (form.temperature.trim()) options.push(`temperature: ${Number(form.temperature)}`);
  return modelCode("models", preset.adapter, options);
}

export function providerChoice(preset: Provider, form: ProviderForm, apiKey: string): ModelChoice {
  const prices = attempt(() => pricesIn(form));
  const choice: ModelChoice = {
    kind: "provider",
    label: form.model.trim() || preset.label,
    identity: JSON.stringify([
      preset.adapter,
      withoutSecrets(form.baseURL.trim()).replace(/\/+$/, ""),
      form.model.trim(),
      form.temperature.trim() && Number(form.temperature),
    ]),
    prices: prices.ok ? prices.value : undefined,
    concurrency: defaultConcurrency(preset),
    code: codeOf(preset, form, preset.needsKey || apiKey !== ""),
  };
  if (!prices.ok) return { ...choice, pricesProblem: prices.message, whyNotReady: prices.message };
  try {
    return {
      ...choice,
      model: modelOf(preset, form, apiKey),
      concurrency: countIn(form.concurrency, "Requests at once", 1) ?? choice.concurrency,
      contextTokens: countIn(form.contextTokens, "The context", 1024),
    };
  } catch (error) {
    return { ...choice, whyNotReady: adviceFor(error, preset) };
  }
}

/** Sends one short prompt, once, and says how it went. */
export async function testConnection(
  preset: Provider,
  form: ProviderForm,
  apiKey: string,
  signal: AbortSignal,
): Promise<string> {
  const model = modelOf(preset, form, apiKey, { maxRetries: 0, timeoutMs: TEST_TIMEOUT_MS, onWarning() {} });
  const start = performance.now();
  await model({ id: "test", prompt: "Reply with the word OK.", maxTokens: 32, signal });
  return `Connected: ${form.model.trim()} replied in ${((performance.now() - start) / 1000).toFixed(1)} s.`;
}
