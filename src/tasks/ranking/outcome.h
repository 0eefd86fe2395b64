#pragma once

#include <vector>

#include "rounds.h"

namespace thoughtgraph::ranking {

/// Two items that have no clear order, though their order can change the answer.
struct Tie {
  size_t first;
  size_t second;
  size_t window;
  bool isSplit;  ///< the votes differ, and are not merely too few
};

/// What the votes on a round's windows decide, and what they leave open.
struct Outcome {
  Outcome(const Rounds& rounds, const Standing& standing, const States& windows);

  Standing next;
  /// Not among these: items of different groups, two that a later round will compare, and any that cannot reach the
  /// top.
  std::vector<Tie> ties;
};

}  // namespace thoughtgraph::ranking
