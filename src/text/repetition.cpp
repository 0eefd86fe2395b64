#include "repetition.h"

#include <algorithm>

namespace thoughtgraph {

bool isLooping(std::string_view reply, std::string_view prompt) {
  constexpr size_t kShortestLoop = 800;
  constexpr size_t kLongestPeriod = 4000;
  constexpr size_t kFewestRepeats = 6;
  /// A stretch longer than this is no label.
  constexpr size_t kLongestLabel = 100;
  const auto lines = static_cast<size_t>(std::ranges::count(prompt, '\n'));
  for (size_t period = 1; period <= std::min(kLongestPeriod, reply.size() / kFewestRepeats); ++period) {
    // From the end, where a reply that does not loop differs at once.
    const auto start =
        std::mismatch(reply.rbegin() + static_cast<std::ptrdiff_t>(period), reply.rend(), reply.rbegin()).first;
    const auto size = static_cast<size_t>(start - reply.rbegin());
    if (size < kShortestLoop || size < period * kFewestRepeats) continue;
    // The shortest period decides, or a multiple of a label would pass for a long stretch.
    return size >= prompt.size() && (period > kLongestLabel || size >= period * (kFewestRepeats + lines));
  }
  return false;
}

}  // namespace thoughtgraph
