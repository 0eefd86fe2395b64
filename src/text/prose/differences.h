#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "meaning.h"
#include "revision.h"

namespace thoughtgraph::prose {

/// The surest first, so that `std::max` of two is the weaker.
enum class Certainty : uint8_t { Sure, Likely, Possible };

/// An edit that changes what a sentence means.
struct Difference {
  Change change;
  Certainty certainty;
  /// Both wordings can be true, though neither says what the other does: "is" and "was", or a list and a longer one.
  bool mayBothHold = false;
  size_t edit = 0;  ///< of the revision
};

/// At most one for each edit.
std::vector<Difference> differencesIn(const Revision& revision);

/// How the two wordings contradict each other, if they speak of the same thing.
std::optional<Change> contradictionIn(const Revision& revision);

/// What changes when one of these words takes the other's place, if they exclude each other.
std::optional<Change> oppositionOf(const Term& a, const Term& b);

}  // namespace thoughtgraph::prose
