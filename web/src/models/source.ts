import type { Model, Prices } from "thoughtgraph";
import type { ModelKind } from "./settings";

export interface ModelChoice {
  kind: ModelKind;
  label: string;
  /** Differs for another server, model or temperature. It never holds a key. */
  identity: string;
  /** Absent for pasting, and until it is set up. */
  model?: Model;
  whyNotReady?: string;
  concurrency: number;
  prices?: Prices;
  /** A price cannot be read, so there is no `model` either. */
  pricesProblem?: string;
  /** Unless the server has to be asked. */
  contextTokens?: number;
  /** An import, a blank line, and the expression that makes this model. It never holds a key. */
  code: string;
}

/** `options` are lines of source, such as `seed: 1`. */
export function modelCode(entry: string, maker: string, options: string[]): string {
  return `import { ${maker} } from "thoughtgraph/${entry}";\n\n${maker}({ ${options.join(", ")} })`;
}

/** Stands for a model that a script cannot reach: a chat window, or one inside this page. */
export function localServerCode(model: string): string {
  return modelCode("models", "openAICompatible", [
    'baseURL: "http://localhost:8080/v1"',
    `model: ${JSON.stringify(model)}`,
  ]);
}
