#pragma once

#include <memory>

#include "plan.h"

/// Code cannot tell whether an item's label is right, so the model is also given items whose labels are known. Each is
/// a sentence with a label's words in reverse: a small model can copy a label and still not read what it labels.
namespace thoughtgraph::classification {

/// Adds the selector "sample", which gives a state if the run is long enough to be worth a test, and the step "test".
void addControl(Task& task, const std::shared_ptr<const Plan>& plan);

/// The test item that has the words of this label.
std::string testItem(std::string_view label, bool isReversed);

}  // namespace thoughtgraph::classification
