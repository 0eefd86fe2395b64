#pragma once

#include <string>
#include <string_view>

#include "run.h"

/// The saved-graph format of the paper's code: an entry for each operation with its thoughts, and no edges.
namespace thoughtgraph {

std::string exportReferenceGraph(const Run& run);

/// {"thoughts": […], "usage": …}, for viewing. Throws `damaged_run`.
Value openReferenceGraph(std::string_view text);

}  // namespace thoughtgraph
