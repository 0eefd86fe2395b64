#include "coverage.h"
#include "task.h"

namespace thoughtgraph {

Grader gradeDocMerge(const Field& input, const Field& /*expected*/) {
  return [documents = input["documents"].value()](const Field& answer) {
    const Value merged = answer.orElse("").text();
    return static_cast<double>(merging::concludeMerge(documents, merged).evidence["lost"].items().size());
  };
}

}  // namespace thoughtgraph
