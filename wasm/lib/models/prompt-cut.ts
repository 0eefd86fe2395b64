// Whether a server dropped a part of the prompt and answered all the same. No server says so: its counts give it away.
// A cut ends a run, and some servers count wrongly, so a low count alone is only worth a warning.
import type { ReplyUsage } from "../types.js";
import type { ServerFacts } from "./server-facts.js";
import { fewestTokens, likelyTokens, mostTokens } from "./token-estimate.js";

/** What the server has told, apart from its reply. */
export interface CutEvidence extends Pick<ServerFacts, "kind" | "contextTokens"> {
  /** Its own word on this prompt. */
  promptFits?: boolean;
}

export interface PromptCut {
  /** `byReply`: the prompt fitted until the reply grew too long, which another attempt may not. */
  how: "certain" | "byReply" | "suspected";
  message: string;
}

/** For the chat template, which the server counts and the adapter never sees. */
const TEMPLATE_TOKENS = 128;
/** A lower count is a stand-in, or leaves out what was cached. */
const LEAST_REAL_COUNT = 256;
const ADVICE = "Raise its context size (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower options.contextTokens.";

/** Newer Ollama cuts a prompt to half the context, plus half of the few tokens that it keeps from the start. */
function isHalf(promptTokens: number, contextTokens: number): boolean {
  const excess = promptTokens - contextTokens / 2;
  return excess >= -1 && excess <= 16;
}

/** What a cut leaves if the context is a power of two, as every default is. */
export function isCutToUsualContext(promptTokens: number): boolean {
  const power = 2 ** Math.floor(Math.log2(promptTokens));
  const excess = promptTokens - power;
  return excess === 0 ? power >= 2048 : power >= 1024 && (excess === 2 || excess === 3);
}

/** Whether the counts would be the same for a prompt that was cut and for one that fits. */
export function isInDoubt(prompt: string, { promptTokens }: ReplyUsage, contextTokens: number): boolean {
  const couldOverflow = mostTokens(prompt) + Math.min(TEMPLATE_TOKENS, contextTokens / 8) >= contextTokens;
  return couldOverflow && (!promptTokens || isHalf(promptTokens, contextTokens));
}

function isImpossible(prompt: string, promptTokens: number, context: number): boolean {
  return promptTokens > mostTokens(prompt) + Math.max(TEMPLATE_TOKENS, context / 2);
}

function shift(prompt: string, usage: ReplyUsage, context: number): PromptCut | undefined {
  const { promptTokens = 0, completionTokens = 0 } = usage;
  // A reply's last token needs no place in the context.
  if (promptTokens + completionTokens - 1 <= context || isImpossible(prompt, promptTokens, context)) return undefined;
  const message =
    `The prompt (${promptTokens} tokens) and its reply (${completionTokens}) passed the server's context of ` +
    `${context}, so the server dropped a part of the prompt while it answered. ${ADVICE}`;
  return { how: "byReply", message };
}

/** For a server that has told its context, and is of a kind that drops what does not fit. */
function overflow(prompt: string, usage: ReplyUsage, evidence: CutEvidence, context: number): string | undefined {
  const { promptTokens = 0 } = usage;
  const didNotFit = `The prompt did not fit the server's context of ${context} tokens, so the server cut it.`;
  if (evidence.promptFits === false) return didNotFit;
  if (isImpossible(prompt, promptTokens, context)) return undefined;
  if (promptTokens >= context) return didNotFit;
  if (evidence.promptFits) return undefined;
  if (!promptTokens) return fewestTokens(prompt) > 1.1 * context ? didNotFit : undefined;
  // Ollama was asked and did not tell, so the estimate decides.
  const isHalved = evidence.kind === "ollama" && isHalf(promptTokens, context) && likelyTokens(prompt) > 0.75 * context;
  return isHalved ? didNotFit : undefined;
}

/** For any server whose count is lower than the prompt can be. */
function shortfall(prompt: string, promptTokens: number, context: number | undefined): PromptCut | undefined {
  if (promptTokens < LEAST_REAL_COUNT) return undefined;
  const least = fewestTokens(prompt);
  if (context && least <= context) return undefined;
  // Code and addresses can have a quarter fewer tokens than pieces.
  if (least <= 1000 || promptTokens >= 0.7 * least) return undefined;
  const certain = context ? promptTokens >= context / 4 && promptTokens <= context : isCutToUsualContext(promptTokens);
  const counts = `The server read ${promptTokens} tokens of a prompt that has about ${least} or more`;
  const verdict = certain ? ", so it has cut it." : ". Unless it leaves cached tokens out, it has cut the prompt.";
  return { how: certain ? "certain" : "suspected", message: `${counts}${verdict} ${ADVICE}` };
}

/** `prompt` is all that was sent, with the system prompt. */
export function findCut(prompt: string, usage: ReplyUsage, evidence: CutEvidence): PromptCut | undefined {
  const { kind, contextTokens, promptFits } = evidence;
  const what = kind && contextTokens && overflow(prompt, usage, evidence, contextTokens);
  if (what) return { how: "certain", message: `${what} ${ADVICE}` };
  const shifted = kind && contextTokens && shift(prompt, usage, contextTokens);
  if (shifted) return shifted;
  return promptFits ? undefined : shortfall(prompt, usage.promptTokens ?? 0, contextTokens);
}
