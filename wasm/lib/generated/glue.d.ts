// The build writes the module itself, from wasm/prebuilt.

/** Takes the size of its arguments in the input buffer, and gives the address of its response: see wasm/bridge/bridge.h. */
export type Bound = (size: number) => number;

type BoundClass<Method extends string> = Record<Method, Bound> & { delete(): void };

export type BoundPrompter = BoundClass<
  "generatePrompt" | "aggregationPrompt" | "improvePrompt" | "validationPrompt" | "scorePrompt"
>;

export type BoundParser = BoundClass<
  `parse${"Generate" | "Aggregation" | "Improve" | "Validation" | "Score"}Answer` | "stripAnswerJson"
>;

export type BoundRun = BoundClass<
  | "create"
  | "open"
  | "answer"
  | "fail"
  | "replace"
  | "exchange"
  | "paidReplies"
  | "readJournal"
  | "resumeJournal"
  | "startJournal"
  | "endJournal"
  | "journalLines"
  | "pending"
  | "result"
  | "answerSoFar"
  | "thoughts"
  | "requests"
  | "steps"
  | "problem"
  | "graph"
  | "estimate"
  | "save"
  | "exportReferenceGraph"
>;

export type FunctionName =
  | "describeTasks"
  | "checkTask"
  | "estimate"
  | "grade"
  | "read"
  | "openReferenceGraph"
  | "simulate"
  | "countTokens"
  | "isLooping"
  | "reviewMerge"
  | "changesBetween"
  | "findQuotes"
  | "splitText";

/** What wasm/bindings.cpp exposes. */
export interface Exports extends Record<FunctionName, Bound> {
  HEAPU8: Uint8Array;
  reserve(size: number): number;
  outputSize(): number;
  Prompter: new (task: string) => BoundPrompter;
  Parser: new (task: string, isStrict: boolean) => BoundParser;
  Run: new () => BoundRun;
  /** Set by JavaScript, and called with the place of some JSON. */
  host(address: number, size: number): number;
  /** Likewise, with the start of a long response. False if it could not be taken. */
  takePiece(address: number, size: number): boolean;
}

export default function createModule(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    ready: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): unknown;
}): Promise<Exports>;
