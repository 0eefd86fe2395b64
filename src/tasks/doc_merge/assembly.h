#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "merge.h"
#include "resolution.h"

namespace thoughtgraph::merging {

/// Slots in whose place the answer has a model's text.
struct WrittenPart {
  Span slots;
  bool isEmpty = false;
  /// Adds that text to the end of the merge, with its account.
  std::function<void(Merge&)> append;
};

/// Puts the answer together from the sources' own words, but for the written parts, which are in order.
Merge assemble(const Outline& outline, const Sources& sources, Resolution resolution,
               const std::vector<WrittenPart>& written);

}  // namespace thoughtgraph::merging
