#include "faults.h"
#include "task.h"

namespace thoughtgraph {

Grader gradeSorting(const Field& input, const Field& /*expected*/) {
  return [numbers = input["numbers"].numbers()](const Field& answer) {
    return static_cast<double>(SortFaults(numbers, answer.orElse(Value::array()).numbers()).count());
  };
}

}  // namespace thoughtgraph
