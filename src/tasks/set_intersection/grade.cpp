#include "../shared/list_methods.h"
#include "sets.h"
#include "task.h"

namespace thoughtgraph {

Grader gradeSetIntersection(const Field& input, const Field& /*expected*/) {
  return [shared = intersectionOf(input["set1"].numbers(), input["set2"].numbers())](const Field& answer) {
    return static_cast<double>(ListDifference(shared, answer.orElse(Value::array()).numbers()).size());
  };
}

}  // namespace thoughtgraph
