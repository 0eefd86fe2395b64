import { anthropicBatch, type BatchFormat, type BatchResult, openAIBatch } from "thoughtgraph/models";
import { UsageError } from "./exit.js";
import type { Flags } from "./flags.js";
import { isSimulated, modelNamed } from "./models.js";

/** For any program that acts as the model: `{ id, prompt, schema? }` out, and `{ id, text }` or `{ id, error }` back. */
const plainBatch: BatchFormat = {
  limits: { requests: Infinity, bytes: 400e6 },
  request: (id, { prompt, schema }) => ({ id, prompt, schema }),
  result(line) {
    const { id, text, truncated, refused, error } = Object(line);
    if (typeof id !== "string") return undefined;
    if (error) return { id, failure: typeof error === "string" ? error : JSON.stringify(error) };
    if (typeof text !== "string") return undefined;
    return { id, reply: { text, truncated: truncated === true, refused: refused === true } };
  },
};

export function batchFormatOf(flags: Flags): BatchFormat {
  if (isSimulated(flags)) throw new UsageError("The simulated model takes no batches. Name another model, or none.");
  if (flags.batchFormat === "plain" || (!flags.model && !flags.batchFormat)) return plainBatch;
  const { provider, options } = modelNamed(flags.model, flags.baseUrl, flags);
  if (!flags.batchFormat && provider.adapter === "gemini")
    throw new UsageError("Gemini's batch files are not supported. Choose others with --batch-format.");
  return (flags.batchFormat ?? provider.adapter) === "anthropic" ? anthropicBatch(options) : openAIBatch(options);
}

// Reading does not depend on the model.
const READERS = [openAIBatch({ model: "any" }), anthropicBatch({ model: "any" }), plainBatch];

/** A line of results, in any of the formats. */
export function resultIn(line: unknown): BatchResult | undefined {
  return READERS.map((format) => format.result(line)).find(Boolean);
}
