import { readFileSync } from "node:fs";
import { load } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { problemOf } from "../js/problems.mjs";

const tg = await load();
const model = simulatedModel({ errorRate: 0.5 });
const definition = JSON.parse(readFileSync(new URL("../../examples/headline.json", import.meta.url), "utf8"));
const problems = [
  ...["auto", "got"].flatMap((method) => [
    problemOf("sorting", 18, method),
    problemOf("set_intersection", 3, method),
    problemOf("keyword_counting", 2, method),
    problemOf("doc_merge", 2, method),
  ]),
  { task: "ranking", input: { items: ["a", "c", "b"], criterion: "alphabetical" } },
  ...tg
    .describeTasks()
    .filter(({ answer }) => answer === "labels" || answer === "table")
    .flatMap(({ name, examples }) => examples.map(({ input }) => ({ task: name, input }))),
  { task: "headline", definition, input: { article: "A bridge." } },
];

const seeds = [];
for (const problem of problems) {
  const run = tg.createRun({ ...problem, options: { samples: 1 } });
  for (let round = 0; round < 3; round++) {
    seeds.push(run.save());
    for (const request of run.pending()) run.answer(request.id, await model(request));
  }
  seeds.push(JSON.stringify(run.graph()), run.exportReferenceGraph());
}
export default seeds;
