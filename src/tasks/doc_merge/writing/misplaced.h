#pragma once

#include <vector>

#include "../findings.h"

namespace thoughtgraph::merging {

/// Adds a fault for each block that the answer has word for word, but under another heading or lead-in of its own
/// source, and for each table row whose cells have changed columns.
void addMisplaced(const Comparison& comparison, std::vector<Finding>& findings);

}  // namespace thoughtgraph::merging
