#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "../../../graph/shapes.h"
#include "../input.h"

/// `group`: one row for all the spellings of a thing. It follows the node "count", whose state has the `terms`.
///
/// The model names each term's thing (names.h), a tested judge confirms each pair that got one name (confirmation.h),
/// and code adds up the mentions (rows.h). The last state gets `groups` and `doubts`.
namespace thoughtgraph::counting {

void addGroupingNodes(Shapes& graph);

/// The code that those nodes name. `tokens` is the room in a prompt for its terms and its reply.
void addGroupingSteps(Task& task, const std::shared_ptr<const CountingInput>& input, size_t tokens);

Conclusion concludeGrouped(const CountingInput& input, const std::vector<Mentions>& found, const State& last);

}  // namespace thoughtgraph::counting
