import { invalidArgument } from "./error.js";

/** For a million tokens. */
export interface Prices {
  prompt: number;
  completion: number;
  /** For prompt tokens that the provider writes to its cache. 1.25 times `prompt` unless given. */
  cacheWrite?: number;
}

/** @internal */
export function checkAmounts(name: string, amounts: object, keys: string[], required: string[] = []): void {
  if (typeof amounts !== "object" || amounts === null || Array.isArray(amounts))
    throw invalidArgument(`${name} must be an object with ${keys.join(", ")}`);
  for (const key of new Set([...Object.keys(amounts), ...required])) {
    const amount = (amounts as Record<string, unknown>)[key];
    if (!keys.includes(key)) throw invalidArgument(`${name} has the unknown key "${key}"; it takes ${keys.join(", ")}`);
    if ((required.includes(key) || amount !== undefined) && !(typeof amount === "number" && amount >= 0)) {
      throw invalidArgument(`${name}.${key} must be a number, zero or more`);
    }
  }
}

/** @internal */
export function checkPrices(prices: Prices | undefined): void {
  if (prices === undefined) return;
  checkAmounts("prices", prices, ["prompt", "completion", "cacheWrite"], ["prompt", "completion"]);
  if (Object.values(prices).includes(Infinity)) throw invalidArgument("prices must be finite");
}

/** What these tokens cost; 0 without prices. */
export function costOf(
  usage: { promptTokens: number; completionTokens: number; cacheWriteTokens?: number },
  prices: Prices | undefined,
): number {
  if (!prices) return 0;
  const { promptTokens, completionTokens, cacheWriteTokens = 0 } = usage;
  const { prompt, completion, cacheWrite = 1.25 * prompt } = prices;
  return (promptTokens * prompt + cacheWriteTokens * (cacheWrite - prompt) + completionTokens * completion) / 1e6;
}
