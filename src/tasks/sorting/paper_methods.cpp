#include "../shared/lists.h"
#include "faults.h"
#include "task.h"

namespace thoughtgraph {
namespace {

const char* inputKeyOf(const State& state) { return state.has("unsorted_sublist") ? "unsorted_sublist" : "original"; }

SortFaults faultsOf(const State& state) { return {listIn(state, inputKeyOf(state)), listIn(state, "current")}; }

/// Samples share their input, which is read and sorted once for them all.
std::vector<double> errorsOf(const States& states) {
  std::vector<double> errors;
  Value share;
  Numbers wanted;
  for (const State& state : states) {
    if (state[inputKeyOf(state)] != share) {
      share = state[inputKeyOf(state)];
      sortNumbers(wanted = listIn(state, inputKeyOf(state)));
    }
    const Numbers given = listIn(state, "current");
    errors.push_back(given == wanted ? 0 : static_cast<double>(SortFaults(wanted, given).count()));
  }
  return errors;
}

Shapes graphFor(const Problem& problem, size_t size) {
  const std::string& method = problem.method.text();
  if (method != "got") return unsplitListGraph(method, size, 20, 9);
  problem.requireWithinRequestLimit(size / kListPartSize * 4, 5);
  Shapes graph({"errors"});
  return graph.split()
      .map("parts", graph.inner().bestOf("sort", "generate", 5))
      .reduce("merges", graph.inner().bestMerge(10).refine(5), graph.inner().bestMerge(10).refine(10));
}

}  // namespace

Selection sortingParts(const State& whole, size_t size, size_t tokens) {
  const Numbers numbers = listIn(whole, "original");
  Selection parts;
  for (const Span& part : cutForSorting(numbers, size, tokens)) {
    const Value share = formatNumbers({numbers.data() + part.start, numbers.data() + part.end});
    const std::string name = "List " + std::to_string(parts.states.size() + 1);
    parts.states.push_back(whole.with({{"current", share}, {"phase", 1}, {"unsorted_sublist", share}, {"part", name}}));
  }
  return parts;
}

Task planPaperSorting(const Problem& problem) {
  const Numbers numbers = problem.input["numbers"].numbers();
  Task task;
  task.prompter = makePrompter<SortingPrompter>();
  task.parser = makeParser<SortingParser>(problem.reading);
  task.start = Value::object(
      {{"original", formatNumbers(numbers)}, {"current", ""}, {"phase", 0}, {"method", problem.method.value()}});
  task.graph = graphFor(problem, numbers.size()).add("grade", "ground_truth", {{"check", "right"}}).build();
  task.scorers["errors"] = errorsOf;
  task.checks["right"] = [](const States& states) { return verdictOn(faultsOf(states.front()).inWords()); };
  task.checks["covers"] = coversCheck("original", "unsorted_sublist");
  task.selectors["split"] = [](const States& states) {
    return sortingParts(states.front(), kListPartSize, kAnyCount / 2);
  };
  task.selectors["merge"] = [](const States& pair) {
    Report unused;
    return Selection{SortingParser().parseAggregationAnswer(pair, {formatNumbers(mergeSorted(pair))}, unused)};
  };
  concludeSorting(task, numbers);
  return task;
}

}  // namespace thoughtgraph
