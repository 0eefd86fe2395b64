import { invalidArgument } from "./error.js";

/** The most that one call of `solve` may spend. It stops before it would pass any of these. */
export interface Budget {
  replies?: number;
  /** Prompt and completion tokens together. */
  tokens?: number;
  /** In the currency of `prices`, which it needs. */
  cost?: number;
}

/** For a million tokens. */
export interface Prices {
  prompt: number;
  completion: number;
}

/** @internal */
export interface Spending {
  promptTokens: number;
  completionTokens: number;
  cost: number;
}

/** Room for a chat template, and for tokenisers that are finer than the estimate. */
const PROMPT_MARGIN = { factor: 1.25, tokens: 40 };
const LEAST_REPLY_TOKENS = 64;

function checkAmounts(name: string, amounts: object, keys: string[], required: boolean): void {
  if (typeof amounts !== "object" || amounts === null)
    throw invalidArgument(`${name} must be an object with ${keys.join(", ")}`);
  for (const key of new Set([...Object.keys(amounts), ...(required ? keys : [])])) {
    const amount = (amounts as Record<string, unknown>)[key];
    if (!keys.includes(key)) throw invalidArgument(`${name} has the unknown key "${key}"; it takes ${keys.join(", ")}`);
    if ((required || amount !== undefined) && !(typeof amount === "number" && amount >= 0)) {
      throw invalidArgument(`${name}.${key} must be a number, zero or more`);
    }
  }
}

/** @internal */
export function checkPrices(prices: Prices | undefined): void {
  if (prices !== undefined) checkAmounts("prices", prices, ["prompt", "completion"], true);
}

/** What these tokens cost; 0 without prices. */
export function costOf(
  { promptTokens, completionTokens }: { promptTokens: number; completionTokens: number },
  prices: Prices | undefined,
): number {
  return prices ? (promptTokens * prices.prompt + completionTokens * prices.completion) / 1e6 : 0;
}

/**
 * Keeps a budget by setting aside, before each request, the most that it can cost.
 * @internal
 */
export class Purse {
  readonly limitsTokens: boolean;
  readonly #left: Required<Budget>;
  readonly #prices: Prices | undefined;
  #promptFactor = PROMPT_MARGIN.factor;
  #longestReply = 0;
  /** Which limit last held a request back. */
  short: keyof Budget | undefined;

  constructor(budget: Budget = {}, prices?: Prices) {
    checkAmounts("budget", budget, ["replies", "tokens", "cost"], false);
    checkPrices(prices);
    if (budget.cost !== undefined && !prices) throw invalidArgument("budget.cost needs `prices`, for a million tokens");
    this.#left = {
      replies: budget.replies ?? Infinity,
      tokens: budget.tokens ?? Infinity,
      cost: budget.cost ?? Infinity,
    };
    this.#prices = prices;
    this.limitsTokens = this.#left.tokens < Infinity || this.#left.cost < Infinity;
  }

  /** What is set aside for one of `sharers` requests that could start now, or nothing if it cannot be afforded. */
  reserve(estimatedPrompt: number, sharers: number): Spending | undefined {
    const promptTokens = Math.ceil(estimatedPrompt * this.#promptFactor) + PROMPT_MARGIN.tokens;
    const byTokens = this.#left.tokens - promptTokens;
    const money = this.#left.cost - costOf({ promptTokens, completionTokens: 0 }, this.#prices);
    const byCost = money < 0 ? -1 : this.#prices?.completion ? (money * 1e6) / this.#prices.completion : Infinity;
    const affordable = Math.min(byTokens, byCost);
    // A reply that is cut short is paid for and useless, so a request waits until it can have a likely length.
    const likely = Math.max(LEAST_REPLY_TOKENS, estimatedPrompt, 1.5 * this.#longestReply);
    this.short =
      this.#left.replies < 1 ? "replies" : affordable >= likely ? undefined : byTokens < byCost ? "tokens" : "cost";
    if (this.short) return undefined;

    const completionTokens = Math.floor(Math.max(likely, affordable / sharers - promptTokens));
    const counted = completionTokens < Infinity ? completionTokens : 0;
    const tokens = { promptTokens, completionTokens: counted };
    const reserved = { ...tokens, cost: costOf(tokens, this.#prices) };
    this.#add(reserved, -1);
    return reserved;
  }

  /** Gives back what was set aside, and takes what the reply used, if there was one. */
  settle(reserved: Spending, estimatedPrompt: number, spent?: Spending): void {
    this.#add(reserved, 1);
    if (!spent) return;
    this.#add(spent, -1);
    this.#longestReply = Math.max(this.#longestReply, spent.completionTokens);
    this.#promptFactor = Math.max(
      this.#promptFactor,
      (spent.promptTokens - PROMPT_MARGIN.tokens) / Math.max(1, estimatedPrompt),
    );
  }

  #add({ promptTokens, completionTokens, cost }: Spending, sign: number): void {
    this.#left.replies += sign;
    this.#left.tokens += sign * (promptTokens + completionTokens);
    this.#left.cost += sign * cost;
  }
}
