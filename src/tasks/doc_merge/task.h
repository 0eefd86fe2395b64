#pragma once

#include "../shared/built_in_task.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planAutoDocMerge(const Problem& problem);
Task planPaperDocMerge(const Problem& problem);

/// Checks the input, and gives a task that has only its conclusion.
Task mergeTaskFor(const Field& input);

Grader gradeDocMerge(const Field& input, const Field& expected);
std::optional<std::string> simulateDocMerge(Simulation& model);

}  // namespace thoughtgraph
