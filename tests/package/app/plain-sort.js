import { solve } from "./node_modules/thoughtgraph/dist/index.js";
import { simulatedModel } from "./node_modules/thoughtgraph/dist/testing.js";

export const sort = () =>
  solve({ task: "sorting", input: { numbers: [8, 3, 5] } }, { model: simulatedModel() }).then(({ status, answer }) => ({
    status,
    answer,
  }));
