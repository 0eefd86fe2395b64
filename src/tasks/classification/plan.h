#pragma once

#include <string>
#include <vector>

#include "../shared/problem.h"
#include "labels.h"

namespace thoughtgraph::classification {

using Indices = std::vector<size_t>;

inline constexpr size_t kMostItems = 200'000;

/// A problem, and which of its items share a prompt.
struct Plan {
  explicit Plan(const Problem& problem);

  /// As a prompt shows it.
  std::string textOf(size_t item) const;
  bool isShortened(size_t item) const;

  Labels labels;
  std::string question;
  /// How often each part is asked, each time in another order.
  size_t samples;
  /// Each item in full, on one line.
  std::vector<std::string> texts;
  /// For each item, the first that has the same text. Only that one is in a part, and none that is blank.
  Indices firstLike;
  std::vector<Indices> parts;
  Value saved;

 private:
  Value make(const Problem& problem) const;

  size_t mostItemTokens_;
};

}  // namespace thoughtgraph::classification
