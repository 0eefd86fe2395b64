#pragma once

#include <vector>

#include "../../core/value.h"
#include "ids.h"

/// A quicksort with many pivots, in which the model ranks a window of items at a time. The items stand in groups:
/// the groups are in order, but the order inside one is only a guess. A round works on all groups at once. Small ones
/// share a window, and are then in order. A large one is dealt into windows that all hold the same pivots, and falls
/// into the groups between those.
namespace thoughtgraph::ranking {

struct Standing {
  Standing() = default;
  explicit Standing(const State& state);
  State toState() const;

  /// How many items are still in groups with others.
  size_t open() const;

  std::vector<Ids> groups;
  Ids unranked;  ///< were in a window that got no usable reply
  Ids tied;      ///< got as many votes above some other item as below it
  Ids copied;    ///< were in a window whose replies only kept the order shown
  size_t round = 0;
  /// Over all windows so far: see Agreement.
  double samePairs = 0;
  double pairs = 0;
};

struct Rounds {
  size_t windowSize;
  size_t top;

  /// What to rank next.
  std::vector<Ids> windows(const Standing& standing) const;

  /// `orders` has each of those windows as it was ranked, or empty if it was not.
  Standing advance(const Standing& standing, const std::vector<Ids>& orders) const;
};

}  // namespace thoughtgraph::ranking
