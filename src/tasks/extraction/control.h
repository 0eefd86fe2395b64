#pragma once

#include "../../core/task.h"

/// A model that answers null to everything would pass every check. So if it has found nothing at all, it is given a
/// short text in which code knows that there is something to find.
namespace thoughtgraph::extraction {

/// Adds the selector "sample", which takes the documents' states, and the step "test".
void addControl(Task& task);

}  // namespace thoughtgraph::extraction
