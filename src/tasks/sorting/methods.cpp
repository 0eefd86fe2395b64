#include <utility>

#include "../../core/text.h"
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

Selection splitInCode(const State& whole, size_t size, size_t tokens) {
  Selection parts;
  Numbers part;
  size_t used = 0;
  const auto close = [&] {
    const Value share = formatNumbers(std::exchange(part, {}));
    const std::string name = "List " + std::to_string(parts.states.size() + 1);
    parts.states.push_back(whole.with({{"current", share}, {"phase", 1}, {"unsorted_sublist", share}, {"part", name}}));
    used = 0;
  };
  for (const double number : listIn(whole, "original")) {
    if (!part.empty() && (part.size() == size || used + tokensOf(number) > tokens)) close();
    part.push_back(number);
    used += tokensOf(number);
  }
  if (!part.empty()) close();
  return parts;
}

/// Merges the parts as they are. A part that the model left out of order is not put right here.
Numbers merged(const States& parts, size_t first, size_t count) {
  if (count == 1) return listIn(parts[first], "current");
  const Numbers left = merged(parts, first, count / 2);
  const Numbers right = merged(parts, first + (count / 2), count - (count / 2));
  Numbers all;
  all.reserve(left.size() + right.size());
  for (size_t l = 0, r = 0; l < left.size() || r < right.size();) {
    all.push_back(r == right.size() || (l < left.size() && left[l] <= right[r]) ? left[l++] : right[r++]);
  }
  return all;
}

Selection joinInCode(const States& parts) {
  const State whole = parts.front().without("unsorted_sublist").without("part");
  return {{whole.with({{"current", formatNumbers(merged(parts, 0, parts.size()))}})}};
}

Shapes graphFor(const Problem& problem, size_t size) {
  const std::string& method = problem.method.oneOf({"auto", "io", "cot", "tot", "tot2", "got"});
  if (method == "auto") return autoListGraph(problem);
  if (method != "got") return unsplitListGraph(method, size, 20, 9);
  problem.requireWithinRequestLimit(size / kListPartSize * 4, 5);
  Shapes graph({"errors"});
  return graph.split()
      .map("parts", graph.inner().bestOf("sort", "generate", 5))
      .reduce("merges", graph.inner().bestMerge(10).refine(5), graph.inner().bestMerge(10).refine(10));
}

}  // namespace

Task planSorting(const Problem& problem) {
  problem.input.allowOnly({"numbers"});
  const Numbers numbers = problem.input["numbers"].numbers();
  const bool isAuto = problem.method.text() == "auto";
  const size_t partSize = isAuto ? listPartSize(problem) : kListPartSize;
  const size_t tokens = isAuto ? listTokens(problem, "sorting/correct") : kAnyCount / 2;

  Task task;
  task.start = Value::object(
      {{"original", formatNumbers(numbers)}, {"current", ""}, {"phase", 0}, {"method", problem.method.value()}});
  task.graph = graphFor(problem, numbers.size()).add("grade", "ground_truth", {{"check", "right"}}).build();
  task.scorers["errors"] = errorsOf;
  task.checks["right"] = [](const States& states) { return verdictOn(faultsOf(states.front()).inWords()); };
  task.checks["covers"] = coversCheck("original", "unsorted_sublist");
  task.checks["fits"] = fitsCheck(tokens);
  task.selectors["split"] = [partSize, tokens](const States& states) {
    return splitInCode(states.front(), partSize, tokens);
  };
  task.selectors["join"] = joinInCode;
  task.selectors["merge"] = [](const States& pair) {
    Report unused;
    return Selection{
        SortingParser().parseAggregationAnswer(pair, {formatNumbers(merged(pair, 0, pair.size()))}, unused)};
  };
  task.blankAnswer = Value::array();
  task.conclude = [numbers](const States& states) {
    const Numbers sorted = states.empty() ? Numbers() : listIn(states.front(), "current");
    const std::string faults = SortFaults(numbers, sorted).inWords();
    if (faults.empty()) return Conclusion{Value::arrayOf(sorted)};
    return Conclusion{Value::arrayOf(sorted),
                      {},
                      {{"wrong_answer", "The answer is not the input in order. " + singleLine(faults)}},
                      false};
  };
  return task;
}

}  // namespace thoughtgraph
