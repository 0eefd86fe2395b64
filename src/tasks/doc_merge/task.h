#pragma once

#include "../shared/built_in_task.h"
#include "parser.h"
#include "prompter.h"
#include "sources.h"

namespace thoughtgraph {

Task planAlignedDocMerge(const Problem& problem);
Task planPaperDocMerge(const Problem& problem);

/// A task that has only its conclusion: the check of a model's text against the whole sources.
Task mergeTaskFor(std::shared_ptr<const merging::Sources> sources);

Grader gradeDocMerge(const Field& input, const Field& expected);
std::optional<std::string> simulateDocMerge(Simulation& model);

}  // namespace thoughtgraph
