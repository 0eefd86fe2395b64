import type { Draft } from "./draft.js";
import { contextAfterLoading, contextAmong, loadedModels, promptFits } from "./ollama.js";
import type { Probe } from "./probe.js";
import { type CutEvidence, findCut, isCutToUsualContext, isInDoubt } from "./prompt-cut.js";
import { type Describe, isHosted, type ServerFacts } from "./server-facts.js";
import { mostTokens } from "./token-estimate.js";
import { abortable } from "./waiting.js";

/** A local server may be started again with another context at any time. */
const FRESH_MS = 30_000;
/** An unknown server is not asked about itself for an exchange that any usual context holds. */
const SHORT_EXCHANGE_TOKENS = 1000;

/** What one model's server has told about itself, and when to ask it again. */
export class ServerMemory {
  private facts: ServerFacts | undefined;
  private askedAt = 0;
  private asking: Promise<ServerFacts> | undefined;

  constructor(
    private readonly describe: Describe,
    private readonly probe: (signal?: AbortSignal) => Probe,
    private readonly system: string | undefined,
  ) {}

  /** Always asks, and may have the model loaded. */
  async learn(signal: AbortSignal | undefined): Promise<ServerFacts> {
    return this.keep(await this.describe(this.probe(signal), true));
  }

  /** Asks only if it never has. */
  async known(signal: AbortSignal | undefined): Promise<ServerFacts> {
    return this.facts ?? this.refresh(signal);
  }

  /** What it takes to tell whether the prompt of a finished reply was cut. */
  async cutEvidence(prompt: string, draft: Draft, signal: AbortSignal | undefined): Promise<CutEvidence> {
    const sent = (this.system ?? "") + prompt;
    if (this.shouldAsk(sent, draft)) await this.refresh(signal);
    const { kind, contextTokens } = this.facts ?? {};
    const inDoubt = kind === "ollama" && contextTokens && isInDoubt(sent, draft.usage, contextTokens);
    const fits = inDoubt ? await promptFits(this.probe(signal), prompt, this.system) : undefined;
    return { kind, contextTokens, promptFits: fits };
  }

  private shouldAsk(sent: string, { usage, fromOllama }: Draft): boolean {
    if (isHosted(this.probe().baseURL)) return false;
    const most = mostTokens(sent);
    const { promptTokens = 0, completionTokens = 0 } = usage;
    const isLong = Math.min(promptTokens, most) + completionTokens >= SHORT_EXCHANGE_TOKENS;
    if (!this.facts) return fromOllama || isLong;
    // Old facts must neither raise an alarm nor hide a cut.
    const cut = findCut(sent, usage, this.facts);
    if (isCutToUsualContext(promptTokens) || (cut && cut.how !== "suspected")) return true;
    const { kind, contextTokens } = this.facts;
    if (kind && !contextTokens && isLong) return true;
    return (kind !== undefined || fromOllama) && Date.now() - this.askedAt > FRESH_MS;
  }

  /** Requests that need it at the same time share one question, so no one's abort may end that. */
  private refresh(signal: AbortSignal | undefined): Promise<ServerFacts> {
    this.asking ??= this.askAgain(this.probe())
      .then((facts) => this.keep(facts))
      .finally(() => {
        this.asking = undefined;
      });
    return abortable(this.asking, signal);
  }

  private async askAgain(probe: Probe): Promise<ServerFacts> {
    const before = this.facts;
    const loaded = before?.kind === "ollama" ? await loadedModels(probe) : undefined;
    const facts: ServerFacts = loaded
      ? { kind: "ollama", contextTokens: contextAmong(loaded, probe.model) }
      : await this.describe(probe, false);
    // Ollama may have unloaded the model as soon as it had answered.
    if (facts.kind === "ollama") facts.contextTokens ??= await contextAfterLoading(probe);
    // A server that is too busy to tell is still the same server.
    return facts.contextTokens || !before?.contextTokens ? facts : before;
  }

  private keep(facts: ServerFacts): ServerFacts {
    this.facts = facts;
    this.askedAt = Date.now();
    return facts;
  }
}
