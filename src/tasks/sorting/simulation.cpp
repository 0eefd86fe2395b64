#include "faults.h"
#include "task.h"

namespace thoughtgraph {

std::optional<std::string> simulateSorting(Simulation& model) {
  const auto sorted = [&](Numbers numbers) {
    sortNumbers(numbers);
    return formatNumbers(model.slip(numbers, numbers.size()));
  };
  if (model.asks("sorting/sort") || model.asks("sorting/sort_part") || model.asks("sorting/correct_part"))
    return sorted(model.numbers("Input"));
  if (model.asks("sorting/sort_in_steps") || model.asks("sorting/correct"))
    return "Output: " + sorted(model.numbers("Input"));
  if (model.asks("sorting/merge")) {
    Numbers both = model.numbers("First");
    for (const double number : model.numbers("Second")) both.push_back(number);
    return sorted(std::move(both));
  }
  if (auto split = model.splitList()) return split;
  return model.judge("sorting/rule",
                     [](Simulation& one) { return SortFaults(one.numbers("Input"), one.numbers("Attempt")).count(); });
}

}  // namespace thoughtgraph
