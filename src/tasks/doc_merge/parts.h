#pragma once

#include <cstddef>
#include <vector>

#include "../../core/field.h"

namespace thoughtgraph {

/// The indices of the documents that a state covers, ascending. Empty or absent `parts` means all of them.
std::vector<size_t> coveredDocuments(const Field& state);

bool coversAllDocuments(const Field& state);

}  // namespace thoughtgraph
