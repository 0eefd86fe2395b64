import { solve } from "thoughtgraph/streaming";

const problem = { task: "sorting", input: { numbers: [8, 3, 5] } };
solve(problem, { model: async () => "[3, 5, 8]" }).then(({ status, answer }) => {
  globalThis.outcome = { status, answer };
});
