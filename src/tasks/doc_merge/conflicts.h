#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "comparison.h"

namespace thoughtgraph::merging {

struct Conflict {
  std::vector<uint32_t> versions;  ///< clauses of the sources, ascending
  std::optional<Span> span;        ///< in the answer
  bool isMarked = false;
  /// For each version, its wording in the marker, without the name of its source. Empty if unmarked.
  std::vector<Span> wordings;
};

/// Those that the answer marks as "[Conflict: … | …]", then the others in which nearly one sentence has other figures,
/// or another negation, duty, period, comparison or condition.
std::vector<Conflict> conflictsIn(const Comparison& comparison, const Index& sourceIndex);

}  // namespace thoughtgraph::merging
