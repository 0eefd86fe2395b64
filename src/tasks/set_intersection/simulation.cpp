#include "../shared/list_methods.h"
#include "sets.h"
#include "task.h"

namespace thoughtgraph {
namespace {

Numbers shared(const Simulation& model) { return intersectionOf(model.numbers("Set A"), model.numbers("Set B")); }

}  // namespace

std::optional<std::string> simulateSetIntersection(Simulation& model) {
  const auto answer = [&] { return formatNumbers(model.slip(shared(model), model.numbers("Set B").size())); };
  if (model.asks("set_intersection/intersect") || model.asks("set_intersection/intersect_part") ||
      model.asks("set_intersection/correct_part"))
    return answer();
  if (model.asks("set_intersection/intersect_in_steps") || model.asks("set_intersection/correct"))
    return "Output: " + answer();
  if (model.asks("set_intersection/join")) {
    Numbers both = model.numbers("First");
    for (const double number : model.numbers("Second")) both.push_back(number);
    return formatNumbers(model.slip(asSet(both), both.size()));
  }
  return model.judge("set_intersection/rule",
                     [](Simulation& one) { return ListDifference(shared(one), one.numbers("Attempt")).size(); });
}

}  // namespace thoughtgraph
