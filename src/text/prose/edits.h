#pragma once

#include <cstddef>
#include <vector>

#include "wording.h"

namespace thoughtgraph::prose {

/// A run of terms that two wordings have in common.
struct Run {
  size_t before;  ///< where it starts in the first
  size_t after;   ///< and in the second
  size_t size;
};

/// What two wordings share, in order. A small word that they share only by chance is left out. The work is the product
/// of their lengths, less what they start and end with alike.
std::vector<Run> commonRuns(Terms before, Terms after);

/// How much the runs hold, with words of content counting double.
size_t weightOf(const std::vector<Run>& runs, Terms before);
size_t weightOf(Terms terms);

}  // namespace thoughtgraph::prose
