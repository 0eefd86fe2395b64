#pragma once

#include <vector>

#include "findings.h"

namespace thoughtgraph::merging {

/// Reports each name (a run of capitalised words) with a word that the answer lacks and no source has in lower case.
void addLostNames(const Comparison& comparison, std::vector<Finding>& findings);

}  // namespace thoughtgraph::merging
