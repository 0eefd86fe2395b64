#include "order.h"

#include <algorithm>
#include <numeric>

namespace thoughtgraph {

std::vector<size_t> stableOrder(size_t count, const std::function<bool(size_t, size_t)>& before) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, std::cref(before));
  return order;
}

}  // namespace thoughtgraph
