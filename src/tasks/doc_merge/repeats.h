#pragma once

#include <vector>

#include "findings.h"

namespace thoughtgraph::merging {

/// Adds the sentences that the answer has more often than any one source does. Each is reported at its first repeat.
void addRepeats(const Comparison& comparison, std::vector<Finding>& findings);

}  // namespace thoughtgraph::merging
