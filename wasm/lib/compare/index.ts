export { compare } from "./compare.js";
export { type GenerateOptions, generateProblems } from "./generate.js";
export { problemsFromTable } from "./table.js";
export type { CompareOptions, CompareProblem, Comparison, MethodSummary, Progress, Row } from "./types.js";
