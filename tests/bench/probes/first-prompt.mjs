// The time from before a library's import to the first call of the model.
import { readFileSync } from "node:fs";

const { library, entry = library, numbers } = JSON.parse(readFileSync(0, "utf8"));
const start = performance.now();

function model({ prompt }) {
  const ms = performance.now() - start;
  process.stdout.write(JSON.stringify({ ms, prompt }), () => process.exit());
  return new Promise(() => {});
}

if (library === "thoughtgraph") {
  const { solve } = await import(entry);
  await solve({ task: "sorting", method: "got", input: { numbers } }, { model });
} else {
  const { sortWithStateGraph } = await import("../peers/langgraph.mjs");
  await sortWithStateGraph(numbers, model);
}
