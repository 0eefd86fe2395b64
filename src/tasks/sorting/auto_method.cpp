#include "../shared/list_auto.h"
#include "faults.h"
#include "task.h"

namespace thoughtgraph {
namespace {

ListFaults faultsOf(const std::vector<Numbers>& lists, const Numbers& answer) {
  const SortFaults faults(lists[0], answer);
  return {faults.count(), faults.inWords()};
}

}  // namespace

Task planAutoSorting(const Problem& problem) {
  constexpr const char* kCorrect = "sorting/correct_part";
  const Numbers numbers = problem.input["numbers"].numbers();
  const Field parts = problem.plan([&] {
    Value::Array all;
    for (const Span& part : cutForSorting(numbers, listPartSize(problem), listTokens(problem, kCorrect))) {
      all.push_back(Value::array({pairOf(part)}));
    }
    return all;
  });
  Task task = planListMethod(
      problem, {"sorting/sort_part", kCorrect, "sorted", {"Input"}, false, {numbers}, parts, faultsOf, mergeSorted});
  concludeSorting(task, numbers);
  return task;
}

}  // namespace thoughtgraph
