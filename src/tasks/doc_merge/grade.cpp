#include "task.h"
#include "writing/account.h"

namespace thoughtgraph {

Grader gradeDocMerge(const Field& input, const Field& /*expected*/) {
  return [sources = merging::Sources(input)](const Field& answer) {
    const Value evidence = merging::concludeMerge(sources, answer.orElse("").text()).evidence;
    return static_cast<double>(evidence["lost"].items().size() + evidence["changed"].items().size());
  };
}

}  // namespace thoughtgraph
