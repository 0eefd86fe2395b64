import type { Problem, Tasks } from "./problems.js";

/** A ranking of rows, or of rows and texts. `Problem<"ranking">` is one of texts alone. */
export type RankingProblem<Row extends string | object = string | object> = Omit<Problem<"ranking">, "input"> & {
  input: Omit<Tasks["ranking"]["input"], "items"> & {
    /** Up to 2,000. The answer has them as they are given, with every column. */
    items: readonly Row[];
    /** The columns of a row that the model is shown. All unless given. */
    columns?: readonly string[];
  };
};
