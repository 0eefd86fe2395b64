#pragma once

#include <cstddef>
#include <vector>

#include "judge/relations.h"
#include "outline.h"

namespace thoughtgraph::merging {

/// What becomes of each slot of an outline, given how its pairs relate.
struct Resolution {
  struct Fate {
    /// For a slot that is dropped: the slot that stands for it in the answer, why, and on whose word.
    size_t standIn = kNone;
    const char* reason = nullptr;
    const char* by = nullptr;
    /// Its place in `disputes`, if it is a version in one.
    size_t dispute = kNone;
    /// It may repeat or contradict another slot, and nobody could say.
    bool isInDoubt = false;

    bool isDropped() const { return reason != nullptr; }
  };

  /// Slots that contradict each other.
  struct Dispute {
    /// In the order of their sources.
    std::vector<size_t> slots;
    /// The slot in whose place one marker holds them all; kNone if each must stay where it is.
    size_t host = kNone;
    /// The slot that `prefer` chose.
    size_t winner = kNone;
  };

  std::vector<Fate> fates;
  std::vector<Dispute> disputes;
  /// How many pairs have no verdict.
  size_t undecided = 0;
};

/// Only the pairs with these indices are looked at.
Resolution resolve(const Outline& outline, const Sources& sources, const std::vector<size_t>& pairs,
                   const std::vector<Relation>& relations);

}  // namespace thoughtgraph::merging
