#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../shared/problem.h"
#include "ids.h"

namespace thoughtgraph::ranking {

/// A problem's distinct items, as prompts show them. A run's states name them by id, and so stay small.
struct Items {
  using CountTokens = size_t (*)(std::string_view);

  /// Decides which items are the same, which must be shortened, and how many go into the `room` of one prompt.
  static Value makePlan(const Problem& problem, size_t room, CountTokens tokensOf);

  Items(const Problem& problem, const Field& plan);

  std::string criterion;
  Value plan;
  std::vector<std::string> texts;
  std::vector<Ids> copies;  ///< for each text, where it stands in the input
  Ids shortened;            ///< the places in the input of those that were too long for a prompt
  Ids blank;                ///< the places of the rows with nothing to show, which no prompt has
  size_t windowSize = 0;    ///< any this many of them fit in one prompt
};

/// What one prompt shows: the state's own `criterion`, `items` and `columns`, or those of `held` that its `ids` name.
struct Shown {
  Shown(const Field& state, const Items* held);

  /// The criterion and the numbered items, as a prompt has them.
  std::string lines() const;

  std::string criterion;
  std::vector<std::string> texts;
};

}  // namespace thoughtgraph::ranking
