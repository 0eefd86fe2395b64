#pragma once

#include <cstdint>
#include <vector>

#include "names.h"

/// A judge says of each pair whether it is one thing. Every prompt also has controls, whose answers code knows.
namespace thoughtgraph::counting {

/// The prompts to ask. A question has the fields of a Pair, or `control`: whether its terms are one thing.
Selection batchesToConfirm(const Spellings& spellings, const std::vector<Naming>& namings);

enum class Sameness : uint8_t { Same, Different, Unsure, Unconfirmed };

struct JudgedPair {
  Pair pair;
  /// Unconfirmed if no reply could be used, or the judge is not believed.
  Sameness verdict;
};

/// Takes the batches as they were asked, and then again those that got a reply.
std::vector<JudgedPair> verdictsIn(const States& batches, size_t spellings);

}  // namespace thoughtgraph::counting
