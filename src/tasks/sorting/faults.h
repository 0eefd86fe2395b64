#pragma once

#include <string>

#include "../shared/list_methods.h"

namespace thoughtgraph {

/// What keeps a list from being the input, sorted.
struct SortFaults {
  ListDifference difference;
  Numbers early;  ///< each number that is followed by a smaller one

  SortFaults(const Numbers& input, const Numbers& sorted) : difference(input, sorted) {
    for (size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i - 1] > sorted[i]) early.push_back(sorted[i - 1]);
    }
  }

  size_t count() const { return difference.size() + early.size(); }

  std::string inWords() const {
    return faultSentence("Missing", difference.missing) +
           faultSentence("Not in the input, or there less often", difference.extra) +
           faultSentence("Followed by a smaller number", early);
  }
};

}  // namespace thoughtgraph
