#include "../shared/list_auto.h"
#include "sets.h"
#include "task.h"

namespace thoughtgraph {
namespace {

ListFaults faultsOf(const std::vector<Numbers>& sets, const Numbers& answer) {
  const ListDifference faults(intersectionOf(sets[0], sets[1]), answer);
  return {faults.size(), feedbackOn(faults)};
}

}  // namespace

Task planAutoSetIntersection(const Problem& problem) {
  constexpr const char* kCorrect = "set_intersection/correct_part";
  const Numbers a = asSet(problem.input["set1"].numbers());
  const Numbers b = asSet(problem.input["set2"].numbers());
  const Field parts = problem.plan([&] {
    Value::Array all;
    for (const auto& [ofA, ofB] : cutByValue(a, b, listPartSize(problem), listTokens(problem, kCorrect))) {
      all.push_back(Value::array({pairOf(ofA), pairOf(ofB)}));
    }
    return all;
  });
  Task task = planListMethod(problem, {"set_intersection/intersect_part",
                                       kCorrect,
                                       "shared",
                                       {"Set A", "Set B"},
                                       true,
                                       {a, b},
                                       parts,
                                       faultsOf,
                                       joinShares});
  concludeIntersection(task, intersectionOf(a, b));
  return task;
}

}  // namespace thoughtgraph
