#pragma once

#include <cstddef>
#include <functional>

#include "../shared/problem.h"

/// What `auto` asks of the merge of one section.
namespace thoughtgraph::merging {

/// How the context is shared out, in tokens. The longest exchange is a repair: sources, draft, feedback and a new
/// draft.
struct Room {
  explicit Room(const Problem& problem);

  size_t feedback;
  size_t texts;
  size_t sources;
};

/// Adds the checks "fits", "all_kept" and "figures_kept", and the scorer "losses". They compare a state's `current`
/// with the array of texts that `excerptsOf` gives for it.
void addSectionChecks(Task& task, const Room& room, const std::function<Value(const State&)>& excerptsOf);

}  // namespace thoughtgraph::merging
