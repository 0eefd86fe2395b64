#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace thoughtgraph {

/// The indices 0 to `count` - 1, sorted stably. One copy for all callers, since each use of a standard sort is some
/// kilobytes of WebAssembly.
std::vector<size_t> stableOrder(size_t count, const std::function<bool(size_t, size_t)>& before);

template <typename T, typename Before>
void stableSort(std::vector<T>& items, Before before) {
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const size_t index : stableOrder(items.size(), [&](size_t a, size_t b) { return before(items[a], items[b]); })) {
    sorted.push_back(std::move(items[index]));
  }
  items.swap(sorted);
}

}  // namespace thoughtgraph
