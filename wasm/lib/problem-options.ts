export interface ProblemOptions {
  /** What a prompt and its reply must fit in. `auto` cuts its parts to fit. Unless given, what the server says, or 8192. */
  contextTokens?: number;
  /** For `auto`: how often to ask for a correction of one part, or to look again for terms. 5 unless given. */
  tries?: number;
  /** For `auto`: the most numbers, items or sentences in one prompt. */
  partSize?: number;
  /** The most samples that any step asks for. */
  samples?: number;
  /** How often a step asks again when no reply can be used. 2 unless given. */
  retries?: number;
}
