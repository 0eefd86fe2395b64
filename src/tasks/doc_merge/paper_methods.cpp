#include "../../graph/shapes.h"
#include "task.h"

namespace thoughtgraph {
namespace {

Selection inPairs(const States& states) {
  const size_t count = states.front()["documents"].items().size();
  Selection pairs;
  for (size_t first = 0; first < count; first += 2) {
    pairs.states.push_back(
        states.front().with({{"parts", first + 1 < count ? Value::array({first, first + 1}) : Value::array({first})}}));
  }
  return pairs;
}

Shapes graphFor(const std::string& method) {
  Shapes graph({"", 3});
  if (method == "tot") return graph.bestOf("merge", "generate", 10).refine(10, 2);
  if (method == "got")
    return graph.add("merge", "generate", {{"samples", 5}})
        .keepBest("merge", 3)
        .challenge("combine", "aggregate", 5)
        .refine(10);
  if (method != "got2") return graph.add("merge", "generate").score("merge");
  return graph.add("split", "selector", {{"by", "pairs"}})
      .map("pairs", graph.inner().bestOf("merge", "generate", 5))
      .reduce("merges", graph.inner().bestOf("combine", "aggregate", 5).refine(5));
}

}  // namespace

Task planPaperDocMerge(const Problem& problem) {
  const Field& input = problem.input;
  const auto sources = std::make_shared<const merging::Sources>(input);
  Task task = mergeTaskFor(sources);
  task.prompter = makePrompter<DocMergePrompter>();
  task.parser = makeParser<DocMergeParser>(problem.reading);
  task.start = Value::object({{"documents", sources->texts()},
                              {"parts", Value::array()},
                              {"current", ""},
                              {"method", problem.method.value()}});
  if (input["kind"].present()) task.start = task.start.with({{"kind", input["kind"].text()}});
  Value::Array names;
  for (size_t i = 0; i < sources->size(); ++i) names.emplace_back(sources->isNamed(i) ? sources->name(i) : "");
  if (names != Value::Array(names.size(), "")) task.start = task.start.with({{"names", std::move(names)}});
  task.graph = graphFor(problem.method.text()).build();
  task.selectors["pairs"] = inPairs;
  return task;
}

}  // namespace thoughtgraph
