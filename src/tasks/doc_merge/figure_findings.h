#pragma once

#include <vector>

#include "findings.h"

namespace thoughtgraph::merging {

/// Adds the figures and dates that the answer lacks, but for those that `isKept`, and those that it made up.
void addFigureFindings(const Comparison& comparison, const std::vector<bool>& isKept, std::vector<Finding>& findings);

/// Adds the names that the answer lacks.
void addLostNames(const Comparison& comparison, std::vector<Finding>& findings);

}  // namespace thoughtgraph::merging
