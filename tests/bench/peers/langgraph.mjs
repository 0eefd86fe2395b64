// `got` for sorting in both of LangGraph.js's APIs, in the form that costs it least: built once, no checkpointer,
// and all the samples, scores and corrections of a part in one node.
import { Annotation, END, entrypoint, Send, START, StateGraph, task } from "@langchain/langgraph";
import { mergeParts, sortAsTree, sortPart, split } from "../lib/plain-sorting.mjs";

const State = Annotation.Root({
  numbers: Annotation(),
  pieces: Annotation(),
  // A merged part takes the place of those that it covers.
  parts: Annotation({
    reducer: (parts, part) =>
      [...parts.filter(({ first }) => first < part.first || first > part.last), part].sort((a, b) => a.first - b.first),
    default: () => [],
  }),
});

function sendPairs({ parts }) {
  if (parts.length === 1) return END;
  const pair = (_, i) => new Send("merge", { left: parts[2 * i], right: parts[2 * i + 1], isRoot: parts.length === 2 });
  return Array.from({ length: parts.length / 2 }, pair);
}

const graph = new StateGraph(State)
  .addNode("split", async ({ numbers }, { context }) => ({ pieces: await split(context.model, numbers) }))
  .addNode("sort", async (part, { context }) => ({ parts: await sortPart(context.model, part) }))
  .addNode("merge", async ({ left, right, isRoot }, { context }) => ({
    parts: await mergeParts(context.model, left, right, isRoot),
  }))
  .addNode("gather", () => ({}))
  .addEdge(START, "split")
  .addConditionalEdges("split", ({ pieces }) => pieces.map((piece) => new Send("sort", piece)), ["sort"])
  .addEdge("sort", "gather")
  .addEdge("merge", "gather")
  .addConditionalEdges("gather", sendPairs, ["merge", END])
  .compile();

export async function sortWithStateGraph(numbers, model) {
  return (await graph.invoke({ numbers }, { context: { model } })).parts[0].sorted;
}

const tasks = Object.entries({ split, sortPart, mergeParts }).map(([name, step]) => [name, task(name, step)]);

const workflow = entrypoint("sorting", ({ numbers, model }) => {
  const steps = Object.fromEntries(tasks.map(([name, run]) => [name, (...args) => run(model, ...args)]));
  return sortAsTree(steps, numbers);
});

export const sortWithTasks = (numbers, model) => workflow.invoke({ numbers, model });
