#include <algorithm>

#include "../../core/text.h"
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

std::string extraSentence(const ListDifference& faults) {
  return faultSentence("Not in both sets, or repeated", faults.extra);
}

/// Says how many numbers are missing but not which, since that would be the answer.
Verdict verdictFor(const States& states) {
  const ListDifference faults = faultsOf(states.front());
  const std::string missing =
      faults.missing.empty() ? "" : "It lacks " + counted(faults.missing.size(), "shared number") + ". ";
  return verdictOn(missing + extraSentence(faults));
}

State partOf(const State& whole, const Numbers& share, size_t index) {
  return whole.with({{"phase", 1}, {"subset", formatNumbers(share)}, {"part", "List " + std::to_string(index + 1)}});
}

Selection splitSecondSet(const States& states) {
  Selection parts;
  for (const Numbers& share : inParts(listIn(states.front(), "set2"), kListPartSize)) {
    parts.states.push_back(partOf(states.front(), share, parts.states.size()));
  }
  return parts;
}

/// Cuts both sets at the same values, so that each number is in one prompt however large the sets are.
Selection splitByValue(const State& whole, size_t size, size_t tokens) {
  const Numbers a = asSet(listIn(whole, "set1"));
  const Numbers b = asSet(listIn(whole, "set2"));
  Selection parts;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    Numbers fromA;
    Numbers fromB;
    for (size_t used = 0;
         (i < a.size() || j < b.size()) && fromA.size() < size && fromB.size() < size && used < tokens;) {
      const double next = j == b.size() || (i < a.size() && a[i] < b[j]) ? a[i] : b[j];
      if (i < a.size() && a[i] == next) fromA.push_back(a[i++]);
      if (j < b.size() && b[j] == next) fromB.push_back(b[j++]);
      used += 2 * tokensOf(next);
    }
    if (fromA.empty() || fromB.empty()) continue;
    parts.states.push_back(partOf(whole.with({{"set1", formatNumbers(fromA)}}), fromB, parts.states.size()));
  }
  return parts;
}

Numbers joined(const States& parts) {
  Numbers all;
  for (const State& part : parts) std::ranges::copy(listIn(part, "current"), std::back_inserter(all));
  return all;
}

Shapes graphFor(const Problem& problem, size_t size) {
  const std::string& method = problem.method.oneOf({"auto", "io", "cot", "tot", "tot2", "got"});
  if (method == "auto") return autoListGraph(problem);
  if (method != "got") return unsplitListGraph(method, size, 25, 8);
  problem.requireWithinRequestLimit(size / kListPartSize * 2, 5);
  Shapes graph({"errors"});
  return graph.split()
      .map("parts", graph.inner().bestOf("intersect", "generate", 5))
      .reduce("merges", graph.inner().bestMerge(size <= 64 ? 10 : 5));
}

}  // namespace

Task planSetIntersection(const Problem& problem) {
  problem.input.allowOnly({"set1", "set2"});
  const Numbers set1 = problem.input["set1"].numbers();
  const Numbers set2 = problem.input["set2"].numbers();
  const size_t tokens = listTokens(problem, "set_intersection/correct");

  Task task;
  task.start = Value::object({{"set1", formatNumbers(set1)},
                              {"set2", formatNumbers(set2)},
                              {"current", ""},
                              {"phase", 0},
                              {"method", problem.method.value()}});
  task.graph = graphFor(problem, set2.size()).add("grade", "ground_truth", {{"check", "right"}}).build();
  task.scorers["errors"] = eachState([](const State& state) { return static_cast<double>(faultsOf(state).size()); });
  task.checks["right"] = verdictFor;
  task.checks["covers"] = coversCheck("set2", "subset");
  task.checks["fits"] = fitsCheck(tokens);
  task.selectors["split"] = splitSecondSet;
  if (problem.method.text() == "auto") {
    task.selectors["split"] = [size = listPartSize(problem), tokens](const States& states) {
      return splitByValue(states.front(), size, tokens);
    };
  }
  task.selectors["join"] = [start = task.start](const States& parts) {
    return Selection{{start.with({{"current", formatNumbers(joined(parts))}, {"phase", 2}})}};
  };
  task.selectors["merge"] = [](const States& pair) {
    Report unused;
    return Selection{
        SetIntersectionParser().parseAggregationAnswer(pair, {formatNumbers(asSet(joined(pair)))}, unused)};
  };
  task.blankAnswer = Value::array();
  task.conclude = [set1, set2](const States& states) {
    Numbers answer = states.empty() ? Numbers() : listIn(states.front(), "current");
    sortNumbers(answer);
    const ListDifference faults(intersectionOf(set1, set2), answer);
    if (faults.size() == 0) return Conclusion{Value::arrayOf(answer)};
    const std::string words = singleLine(faultSentence("Missing", faults.missing) + extraSentence(faults));
    return Conclusion{
        Value::arrayOf(answer), {}, {{"wrong_answer", "The answer is not the intersection. " + words}}, false};
  };
  return task;
}

}  // namespace thoughtgraph
