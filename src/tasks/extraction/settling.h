#pragma once

#include <memory>

#include "plan.h"

/// Where a document gives a field several values, the judge is asked which one belongs there. It is asked twice, with
/// the values in opposite orders, and believed only if it chooses the same both times.
namespace thoughtgraph::extraction {

/// Adds the selector "disputes", the step "choose", and the selector "settle", which gives the document's state
/// `chosen`: a `row`, a `field` and a `version` for each dispute that was settled.
void addSettling(Task& task, const std::shared_ptr<const Plan>& plan);

}  // namespace thoughtgraph::extraction
