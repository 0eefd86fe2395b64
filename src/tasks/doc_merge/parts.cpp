#include "parts.h"

#include <algorithm>
#include <numeric>

#include "../../core/order.h"

namespace thoughtgraph {

std::vector<size_t> coveredDocuments(const Field& state) {
  const size_t count = state["documents"].items().size();
  if (count == 0) state["documents"].fail("is empty; it must hold at least one document");
  std::vector<size_t> indices;
  for (const Field& part : state["parts"].orElse(Value::array()).items()) indices.push_back(part.integer(0, count - 1));
  if (indices.empty()) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), size_t{0});
  }
  stableSort(indices, std::less());
  indices.erase(std::ranges::unique(indices).begin(), indices.end());
  return indices;
}

bool coversAllDocuments(const Field& state) {
  return coveredDocuments(state).size() == state.value()["documents"].items().size();
}

}  // namespace thoughtgraph
