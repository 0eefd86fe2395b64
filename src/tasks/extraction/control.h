#pragma once

#include "../../core/task.h"

/// A model that answers null to everything would pass every check. So if it has found nothing at all, it is given a
/// short text in which code knows that there is something to find.
namespace thoughtgraph::extraction {

/// Adds the selector "sample", which takes the documents' states, and the step "test".
void addControl(Task& task);

/// Whether, among the states that a run ends with, there is a test and no pass.
bool hasFailedControl(const States& states);

}  // namespace thoughtgraph::extraction
