// The AI SDK lets `providerOptions` override the cap, and adds Claude's thinking budget on top of it.
import { capIn, LEAST_THINKING, positive, type Settings, thinkingWithin, withinCap } from "./cap-settings.js";
import { smallestCap } from "./token-cap.js";
import type { OwnSettings } from "./transport.js";

export type ProviderOptions = Record<string, Settings>;

interface Names {
  provider: string;
  modelId: string;
}

/** Anthropic's field, and Amazon Bedrock's. */
const THINKING_FIELDS = ["thinking", "reasoningConfig"];

/** One `providerOptions` may serve models of several providers, and each reads only its own entry. */
function isReadBy({ provider, modelId }: Names, entry: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const aliases = `${/claude/i.test(modelId) ? "anthropic" : ""} ${/^azure/.test(provider) ? "openai" : ""}`;
  return plain(`${provider} ${aliases}`).includes(plain(entry));
}

function thinkingBudget(setting: unknown): number | undefined {
  const { type, budgetTokens } = Object(setting);
  return type === "enabled" ? (positive(budgetTokens) ?? LEAST_THINKING) : undefined;
}

/** The cap and the thinking budget that the user has set for this model. */
export function ownSettings(model: Names, options: ProviderOptions = {}): OwnSettings {
  const entries = Object.keys(options)
    .filter((name) => isReadBy(model, name))
    .map((name) => options[name]);
  return {
    cap: smallestCap(...entries.map(capIn)),
    thinking: entries.flatMap((entry) => THINKING_FIELDS.map((field) => thinkingBudget(entry?.[field]))).find(Boolean),
  };
}

/** The call's options under which thinking and answer together are at most `cap`. */
export function callWithinCap(
  model: Names,
  options: ProviderOptions | undefined,
  cap: number | undefined,
): { maxOutputTokens?: number; providerOptions?: ProviderOptions } {
  if (!cap || !options) return { maxOutputTokens: cap, providerOptions: options };
  const providerOptions: ProviderOptions = {};
  let thinking = 0;
  for (const [name, settings] of Object.entries(options)) {
    const within = withinCap(settings, cap);
    for (const field of isReadBy(model, name) ? THINKING_FIELDS : []) {
      const budget = thinkingBudget(within[field]);
      if (!budget) continue;
      const budgetTokens = thinkingWithin(budget, cap);
      within[field] = budgetTokens ? { ...Object(within[field]), budgetTokens } : { type: "disabled" };
      thinking = Math.max(thinking, budgetTokens);
    }
    providerOptions[name] = within;
  }
  return { maxOutputTokens: cap - thinking, providerOptions };
}
