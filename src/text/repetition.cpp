#include "repetition.h"

#include <algorithm>

namespace thoughtgraph {

bool isLooping(std::string_view reply, std::string_view prompt) {
  constexpr size_t kShortestLoop = 800;
  constexpr size_t kLongestPeriod = 4000;
  constexpr size_t kFewestRepeats = 6;
  /// A stretch longer than this is no label.
  constexpr size_t kLongestLabel = 100;
  const size_t shortest = std::max(kShortestLoop, prompt.size());
  const auto lines = static_cast<size_t>(std::ranges::count(prompt, '\n'));
  for (size_t period = 1; period <= kLongestPeriod; ++period) {
    const size_t size = std::max(shortest, period * (kFewestRepeats + (period <= kLongestLabel ? lines : 0)));
    if (size > reply.size()) continue;
    const std::string_view tail = reply.substr(reply.size() - size);
    // From the end, where a reply that does not loop differs at once.
    const auto [first, second] =
        std::mismatch(tail.rbegin() + static_cast<std::ptrdiff_t>(period), tail.rend(), tail.rbegin());
    if (first == tail.rend()) return true;
    // It repeats a label, but not too often yet. A multiple of this period must not pass for a longer stretch.
    if (period <= kLongestLabel && static_cast<size_t>(second - tail.rbegin()) >= kShortestLoop / 2) return false;
  }
  return false;
}

}  // namespace thoughtgraph
