export { compare } from "./compare.js";
export { type GenerateProblemsOptions, generateProblems } from "./generate.js";
export { problemsFromTable } from "./table.js";
export type {
  CompareOptions,
  CompareProblem,
  CompareProgress,
  Comparison,
  ComparisonRow,
  MethodSummary,
} from "./types.js";
