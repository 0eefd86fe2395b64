#pragma once

#include "merge.h"

namespace thoughtgraph::merging {

/// Flags the labels that merging has made ambiguous, the blocks whose order it has changed, and the references
/// that no longer lead where they did.
void checkReferences(Merge& merge, const Sources& sources);

}  // namespace thoughtgraph::merging
