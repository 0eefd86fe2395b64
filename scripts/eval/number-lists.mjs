import { compare } from "thoughtgraph/compare";
import { difference } from "./difference.mjs";

/** @param {readonly number[]} numbers */
export const listed = (numbers) => `[${numbers.join(", ")}]`;

/**
 * @param {readonly number[]} numbers
 * @returns {[string, number][]}
 */
const onceEach = (numbers) => numbers.map((number) => [String(number), 1]);

/**
 * The paper's score. `compare` grades only runs, so this is a run of one request, whose reply is the answer.
 * @param {import("thoughtgraph/compare").CompareProblem} problem
 * @param {readonly number[]} answer
 * @param {readonly number[]} right Only to name what is missed and extra.
 */
export async function gradeList(problem, answer, right) {
  const model = async () => `Output: ${listed(answer)}`;
  const { rows } = await compare({ problems: [problem], methods: ["io"], model });
  const { error, message } = rows[0];
  if (error === null || rows[0].status === "failed") throw new Error(`An answer could not be graded: ${message}`);
  return { errors: error, ...difference(onceEach(answer), onceEach(right)) };
}
