import { invalidArgument } from "./error.js";
import { checkAmounts, checkPrices, costOf, type Prices } from "./prices.js";

/**
 * The most that `solve` may spend: in one call, or with a journal in the whole run. It stops before it would pass any
 * of these.
 */
export interface Budget {
  replies?: number;
  /** Prompt and completion tokens together. */
  tokens?: number;
  /** In the currency of `prices`, which it needs. */
  cost?: number;
}

/** @internal */
export interface Spending {
  promptTokens: number;
  completionTokens: number;
  cost: number;
  /** What the prices gave, where the provider billed more. */
  expectedCost?: number;
}

/** @internal */
export type Ending = "whole" | "cutByBudget" | "other";

/**
 * One of a run's earlier replies. It is `cutByBudget` only while its request still waits.
 * @internal
 */
export type PaidReply = [
  ending: Ending,
  estimatedPrompt: number,
  promptTokens: number,
  completionTokens: number,
  cost: number | null,
  expectedCost: number | null,
];

/** Room for a chat template, and for tokenisers that are finer than the estimate. */
const PROMPT_MARGIN = { factor: 1.25, tokens: 40 };
const LEAST_REPLY_TOKENS = 64;
/** Until a reply has shown otherwise, the model may reason at length. A request gets half the budget, within these. */
const FIRST_REPLY_TOKENS = { least: 2048, most: 8192 };
/** No provider caches a shorter prompt. */
const LEAST_CACHED_TOKENS = 512;

/** @internal */
export function checkBudget(budget: Budget | undefined, prices: Prices | undefined): void {
  if (budget !== undefined) checkAmounts("budget", budget, ["replies", "tokens", "cost"]);
  checkPrices(prices);
  if (budget?.cost !== undefined && !prices) throw invalidArgument("budget.cost needs `prices`, for a million tokens");
}

/**
 * Keeps a budget by setting aside, before each request, the most that it can cost.
 * @internal
 */
export class BudgetKeeper {
  readonly limitsTokens: boolean;
  readonly #left: Required<Budget>;
  readonly #prices: Prices | undefined;
  readonly #setAside = new Map<object, Spending>();
  #promptFactor = PROMPT_MARGIN.factor;
  /** A provider may report more than the prices give: so many times as much, or this much where they give nothing. */
  #costFactor = 1;
  #leastCost = 0;
  #firstShare: number | undefined;
  /** In completion tokens: the longest whole reply, and the longest that a budget cut short. */
  #longest = 0;
  #longestCut = 0;
  /** Which limit last held a request back. */
  short: keyof Budget | undefined;

  constructor(budget: Budget, prices: Prices | undefined, earlier: PaidReply[], isForWholeRun: boolean) {
    const { replies = Infinity, tokens = Infinity, cost = Infinity } = budget;
    this.#left = { replies, tokens, cost };
    this.#prices = prices;
    this.limitsTokens = tokens < Infinity || cost < Infinity;
    for (const [ending, estimatedPrompt, promptTokens, completionTokens, cost, expectedCost] of earlier) {
      const tokens = { promptTokens, completionTokens };
      const spent = { ...tokens, cost: cost ?? costOf(tokens, prices), expectedCost: expectedCost ?? undefined };
      if (isForWholeRun) this.charge(spent, estimatedPrompt, ending);
      else if (ending === "cutByBudget") this.#longestCut = Math.max(this.#longestCut, completionTokens);
    }
  }

  /** Sets aside a share for one of `sharers` requests that could start now, or gives nothing if it has to wait. */
  reserve(request: object, estimatedPrompt: number, sharers: number): Spending | undefined {
    const promptTokens = Math.ceil(estimatedPrompt * this.#promptFactor) + PROMPT_MARGIN.tokens;
    const byTokens = this.#left.tokens - promptTokens;
    const byCost = this.#affordableAfter(promptTokens);
    const affordable = Math.min(byTokens, byCost);
    // A reply that is cut short is paid for and useless. So a request needs a likely length, and while others are under
    // way it waits for what they leave, unless it can have an ample one.
    const likely = Math.max(LEAST_REPLY_TOKENS, estimatedPrompt, 1.5 * this.#longest, 2 * this.#longestCut);
    const { least, most } = FIRST_REPLY_TOKENS;
    this.#firstShare ??= Math.min(most, Math.max(least, affordable / 2 - promptTokens));
    const ample = Math.max(likely, 3 * this.#longest || this.#firstShare);
    const needed = this.#setAside.size > 0 ? ample : likely;
    this.short =
      this.#left.replies < 1 ? "replies" : affordable >= needed ? undefined : byTokens < byCost ? "tokens" : "cost";
    if (this.short) return undefined;

    const cap = Math.floor(Math.min(affordable, Math.max(ample, affordable / sharers - promptTokens)));
    const completionTokens = cap < Infinity ? cap : 0;
    const reserved = { promptTokens, completionTokens, cost: this.#mostCostOf(promptTokens, completionTokens) };
    this.hold(request, reserved);
    return reserved;
  }

  hold(request: object, reserved: Spending): void {
    this.#setAside.set(request, reserved);
    this.#take(reserved, 1);
  }

  release(request: object): void {
    const reserved = this.#setAside.get(request);
    if (!reserved) return;
    this.#setAside.delete(request);
    const { promptTokens, completionTokens, cost } = reserved;
    this.#take({ promptTokens: -promptTokens, completionTokens: -completionTokens, cost: -cost }, -1);
  }

  /** Takes what a reply used, and learns from it what the next may use. */
  charge(spent: Spending, estimatedPrompt: number, ending: Ending): void {
    this.#take(spent, 1);
    if (ending === "whole") this.#longest = Math.max(this.#longest, spent.completionTokens);
    if (ending === "cutByBudget") this.#longestCut = Math.max(this.#longestCut, spent.completionTokens);
    this.#promptFactor = Math.max(
      this.#promptFactor,
      (spent.promptTokens - PROMPT_MARGIN.tokens) / Math.max(1, estimatedPrompt),
    );
    if (spent.expectedCost) this.#costFactor = Math.max(this.#costFactor, spent.cost / spent.expectedCost);
    if (spent.expectedCost === 0) this.#leastCost = Math.max(this.#leastCost, spent.cost);
  }

  /** The completion tokens that the money covers beside this prompt. */
  #affordableAfter(promptTokens: number): number {
    const money = this.#left.cost - this.#mostCostOf(promptTokens, 0);
    const price = (this.#prices?.completion ?? 0) * this.#costFactor;
    return money < 0 ? -1 : price > 0 ? (money * 1e6) / price : Infinity;
  }

  #mostCostOf(promptTokens: number, completionTokens: number): number {
    const usage = { promptTokens, completionTokens };
    const cacheWriteTokens = promptTokens >= LEAST_CACHED_TOKENS ? promptTokens : 0;
    const most = Math.max(costOf(usage, this.#prices), costOf({ ...usage, cacheWriteTokens }, this.#prices));
    return most * this.#costFactor + this.#leastCost;
  }

  #take({ promptTokens, completionTokens, cost }: Spending, replies: number): void {
    this.#left.replies -= replies;
    this.#left.tokens -= promptTokens + completionTokens;
    this.#left.cost -= cost;
  }
}
