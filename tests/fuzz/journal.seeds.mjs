import { readFileSync } from "node:fs";
import { solve } from "thoughtgraph";
import { simulatedModel } from "thoughtgraph/testing";
import { listJournal } from "../js/journals.mjs";
import { problemOf } from "../js/problems.mjs";

const model = simulatedModel({ errorRate: 0.5 });
const problems = [
  problemOf("sorting", 18, "got"),
  problemOf("set_intersection", 3),
  problemOf("keyword_counting", 2),
  problemOf("doc_merge", 2),
  { task: "ranking", input: { items: ["a", "c", "b"], criterion: "alphabetical" } },
];

const seeds = [readFileSync(new URL("../fixtures/journal-1.jsonl", import.meta.url), "utf8")];
for (const problem of problems) {
  const journal = listJournal();
  await solve({ ...problem, options: { samples: 1 } }, { model, journal, budget: { replies: 3 } });
  for (const count of [1, 3, Infinity]) seeds.push(journal.lines.slice(0, count).join("\n"));
}
export default seeds;
