#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

/// Matching two long sequences without comparing each element with each.
namespace thoughtgraph::changes {

/// An index into the earlier sequence and one into the later.
struct Match {
  size_t before;
  size_t after;
  size_t weight = 1;
};

/// A key in the high half, and the index of an element that has it in the low half.
using Posting = uint64_t;
inline Posting postingOf(uint32_t key, size_t index) { return (uint64_t{key} << 32) | index; }

/// Elements that share keys, weighted by how many, in the order that `heaviestChain` takes. Of a key that occurs often,
/// each occurrence is matched only with the few that have about the same rank in the other sequence.
std::vector<Match> matchesByKey(std::vector<Posting> before, std::vector<Posting> after);

/// The matches of the most weight in all that ascend in both sequences. `matches` must ascend by `before`, and within
/// that descend by `after`.
std::vector<Match> heaviestChain(const std::vector<Match>& matches);

}  // namespace thoughtgraph::changes
