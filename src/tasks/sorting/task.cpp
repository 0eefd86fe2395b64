#include "task.h"

#include "../../core/text.h"
#include "faults.h"

namespace thoughtgraph {
namespace {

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

Task plan(const Problem& problem) {
  return problem.method.text() == "auto" ? planAutoSorting(problem) : planPaperSorting(problem);
}

}  // namespace

std::vector<Span> cutForSorting(const Numbers& numbers, size_t size, size_t tokens) {
  std::vector<Span> parts;
  size_t used = 0;
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (parts.empty() || parts.back().size() == size || used + tokensOf(numbers[i]) > tokens) {
      parts.push_back({i, i});
      used = 0;
    }
    ++parts.back().end;
    used += tokensOf(numbers[i]);
  }
  return parts;
}

Numbers mergeSorted(const States& parts) { return merged(parts, 0, parts.size()); }

void concludeSorting(Task& task, Numbers numbers) {
  task.verifiesAnswer = true;
  task.blankAnswer = Value::array();
  task.conclude = [numbers = std::move(numbers)](const States& states) {
    const Numbers sorted = states.empty() ? Numbers() : listIn(states.front(), "current");
    const std::string faults = SortFaults(numbers, sorted).inWords();
    if (faults.empty()) return Conclusion{Value::arrayOf(sorted)};
    return Conclusion{Value::arrayOf(sorted),
                      {},
                      {{"wrong_answer", "The answer is not the input in order. " + singleLine(faults)}},
                      false};
  };
}

BuiltInTask sortingTask() {
  return {"sorting", plan, gradeSorting, simulateSorting, makePrompter<SortingPrompter>, makeParser<SortingParser>};
}

}  // namespace thoughtgraph
