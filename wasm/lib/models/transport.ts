import type { ModelLimits, ModelRequest } from "../types.js";
import type { Draft } from "./draft.js";
import type { Peer } from "./failure.js";

/** A request as it is to be sent this time: `maxTokens` and `schema` are those that the server is thought to take. */
export interface Attempt extends ModelRequest {
  /** The caller's request had a `maxTokens`. */
  hasBudget: boolean;
  /** The tokens that the provider allows in a minute, if it counts caps against them. */
  allowance?: number;
  /** No other request may be on the server at the same time. */
  alone: boolean;
}

/** What the user has set in `extraBody` or `providerOptions`, in tokens. */
export interface OwnSettings {
  cap?: number;
  thinking?: number;
}

/** One way to ask a model. */
export interface Transport {
  peer: Peer;
  own: OwnSettings;
  /** Fills the draft, or throws a `Failure`. */
  attempt(request: Attempt, draft: Draft): Promise<void>;
  /** Asks the server. It throws only for an abort. */
  limits?(signal: AbortSignal | undefined): Promise<ModelLimits>;
}
