#pragma once

#include <vector>

#include "../../core/value.h"
#include "ids.h"
#include "votes.h"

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
  Ids tied;      ///< the votes were split on their order and some other item's
  Ids copied;    ///< were in a window whose replies only kept the order shown
  size_t round = 0;
  /// The first pivots are drawn at random, so that a list costs the same in any order, and an estimate holds.
  bool shufflesInput = false;
  Agreement agreement;  ///< over all windows so far
  /// If only the top is wanted: for each id, the agreement on the pairs that it is in.
  std::vector<Agreement> byItem;
};

/// What a round does with one group.
struct Cut {
  size_t wanted = 0;  ///< how many of the group's items can still be in the top
  Ids pivots;
  Ids windows;  ///< those that hold its items
};

struct Deal {
  std::vector<Cut> cuts;  ///< one for each group
  std::vector<Ids> windows;
};

struct Rounds {
  size_t windowSize;
  size_t top;

  /// What to rank next.
  Deal deal(const Standing& standing) const;

  /// `orders` has each of those windows as it was ranked, or empty if it was not. Items that are `spared` stay in
  /// the race however many stand before them in their window.
  Standing advance(const Standing& standing, const std::vector<Ids>& orders, const Ids& spared = {}) const;
};

}  // namespace thoughtgraph::ranking
