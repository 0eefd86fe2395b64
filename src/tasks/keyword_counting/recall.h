#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../../text/terms.h"

namespace thoughtgraph {

/// How well the model found the terms of each part, as far as code can tell: by the terms that it named somewhere else,
/// or in a later pass, and that stand in that part too.
struct Recall {
  /// `named` has the model's first list for each of the parts; `found` is for the whole text, with all terms.
  Recall(const std::vector<Span>& parts, const std::vector<std::vector<std::string>>& named,
         const std::vector<Mentions>& found);

  /// How many terms it would have overlooked each time, had it looked at every place `looks` times.
  double termsLikelyMissed(size_t looks) const;

  size_t chances = 0;     ///< pairs of a part and a term that stands in it
  size_t overlooked = 0;  ///< those that the part's list lacks
  size_t rare = 0;        ///< terms that stand in only one part
};

}  // namespace thoughtgraph
