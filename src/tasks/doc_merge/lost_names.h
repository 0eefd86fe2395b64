#pragma once

#include <vector>

#include "findings.h"

namespace thoughtgraph::merging {

/// Adds the runs of capitalised words with one that the answer lacks and that no source writes in lower case.
void addLostNames(const Comparison& comparison, std::vector<Finding>& findings);

}  // namespace thoughtgraph::merging
