#include "../shared/list_methods.h"
#include "../shared/lists.h"
#include "sets.h"
#include "task.h"

namespace thoughtgraph {
namespace {

ListDifference faultsOf(const State& state) {
  return {intersectionOf(listIn(state, "set1"), listIn(state, state.has("subset") ? "subset" : "set2")),
          listIn(state, "current")};
}

Selection splitSecondSet(const States& states) {
  Selection parts;
  for (const Numbers& share : inParts(listIn(states.front(), "set2"), kListPartSize)) {
    parts.states.push_back(intersectionPart(states.front(), share, parts.states.size()));
  }
  return parts;
}

Shapes graphFor(const Problem& problem, size_t size) {
  const std::string& method = problem.method.text();
  if (method != "got") return unsplitListGraph(method, size, 25, 8);
  problem.requireWithinRequestLimit(size / kListPartSize * 2, 5);
  Shapes graph({"errors"});
  return graph.split()
      .map("parts", graph.inner().bestOf("intersect", "generate", 5))
      .reduce("merges", graph.inner().bestMerge(size <= 64 ? 10 : 5));
}

}  // namespace

State intersectionPart(const State& whole, const Numbers& share, size_t index) {
  return whole.with({{"phase", 1}, {"subset", formatNumbers(share)}, {"part", "List " + std::to_string(index + 1)}});
}

Task planPaperSetIntersection(const Problem& problem) {
  const Numbers set1 = problem.input["set1"].numbers();
  const Numbers set2 = problem.input["set2"].numbers();

  Task task;
  task.prompter = makePrompter<SetIntersectionPrompter>();
  task.parser = makeParser<SetIntersectionParser>(problem.reading);
  task.start = Value::object({{"set1", formatNumbers(set1)},
                              {"set2", formatNumbers(set2)},
                              {"current", ""},
                              {"phase", 0},
                              {"method", problem.method.value()}});
  task.graph = graphFor(problem, set2.size()).add("grade", "ground_truth", {{"check", "right"}}).build();
  task.scorers["errors"] = eachState([](const State& state) { return static_cast<double>(faultsOf(state).size()); });
  task.checks["right"] = [](const States& states) { return verdictOn(feedbackOn(faultsOf(states.front()))); };
  task.checks["covers"] = coversCheck("set2", "subset");
  task.selectors["split"] = splitSecondSet;
  task.selectors["merge"] = [](const States& pair) {
    Report unused;
    return Selection{
        SetIntersectionParser().parseAggregationAnswer(pair, {formatNumbers(asSet(joinShares(pair)))}, unused)};
  };
  concludeIntersection(task, intersectionOf(set1, set2));
  return task;
}

}  // namespace thoughtgraph
