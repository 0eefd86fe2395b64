import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";

export async function sort(model = simulatedModel()) {
  const { status, answer } = await solve({ task: "sorting", input: { numbers: [8, 3, 5] } }, { model });
  return { status, answer };
}
