#pragma once

#include <vector>

#include "version.h"

namespace thoughtgraph::changes {

/// A range in each of the two versions.
struct Pair {
  Span before;
  Span after;
};

/// The lines that are versions of each other, in order. A side has several where a paragraph was split or joined.
std::vector<Pair> pairedLines(const Version& before, const Version& after);

/// The runs of tokens that a redline shows as kept, within these ranges of tokens.
std::vector<Pair> keptRuns(const Version& before, const Version& after, Pair ranges);

}  // namespace thoughtgraph::changes
