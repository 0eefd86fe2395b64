#pragma once

#include <cstddef>
#include <vector>

#include "findings.h"
#include "pairing.h"

namespace thoughtgraph::merging {

/// Words of a sentence that the other side does not have in their place.
struct Gap {
  size_t sentence;
  Span span;
  size_t words;  ///< of content
  /// Its weight if nothing on the other side could be the same in other words.
  Finding::Weight weight;
  bool isWhole;
};

/// What one side has and the other lacks.
struct Gaps {
  std::vector<Gap> all;
  /// The families of such words, and how many there are, also where they are too few for a gap.
  Table families;
  size_t words = 0;
};

/// Code cannot tell whether new words say what lost ones did, but it can tell when there are too few of them. So each
/// side's gaps are weighed against the other's.
void addLosses(const Comparison& comparison, const Pairing& pairing, const Gaps& lost, const Gaps& added,
               std::vector<Finding>& findings);
void addInventions(const Comparison& comparison, const Pairing& pairing, const Gaps& lost, const Gaps& added,
                   std::vector<Finding>& findings);

}  // namespace thoughtgraph::merging
