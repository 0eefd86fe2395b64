#pragma once

#include <cstddef>

#include "../outline.h"

namespace thoughtgraph::merging {

/// Lays the sources over each other, by their structure and in code alone. docs/merging.md gives the rules. A block of
/// more than `mostTokens` is aligned sentence by sentence.
Outline align(const Sources& sources, size_t mostTokens);

}  // namespace thoughtgraph::merging
