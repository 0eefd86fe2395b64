#pragma once

#include <optional>
#include <string>

#include "../shared/problem.h"

/// The code that the graphs of saved-run format 1 name, and that nothing else needs. In that format `auto` had the
/// paper's states and interface, and no plan was saved. A caller's own `graph` that names no step is read in the same
/// way.
namespace thoughtgraph::format_1 {

/// The task for such a graph, or nothing if the format had no task of that name. The graph is left to the caller.
std::optional<Task> plan(const std::string& task, const Problem& problem);

Task planDocMerge(const Problem& problem);

}  // namespace thoughtgraph::format_1
