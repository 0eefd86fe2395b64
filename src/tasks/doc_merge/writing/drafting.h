#pragma once

#include <memory>

#include "../../../graph/shapes.h"
#include "../plan.h"
#include "draft_checks.h"

/// How a model writes one section: a draft, a judge for what code cannot decide, and corrections.
///
/// A section's state has `section`, its place in the plan, and then `current`, the merged text.
namespace thoughtgraph::merging {

/// Adds the steps, checks and selectors that the graph for a section names.
void addDrafting(Task& task, const std::shared_ptr<const Plan>& plan, const Problem& problem, const Assess& assess);

Shapes draftingGraph(size_t tries);

}  // namespace thoughtgraph::merging
