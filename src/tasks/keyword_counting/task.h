#pragma once

#include "../shared/built_in_task.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planAutoKeywordCounting(const Problem& problem);
Task planPaperKeywordCounting(const Problem& problem);

Grader gradeKeywordCounting(const Field& input, const Field& expected);
std::optional<std::string> simulateKeywordCounting(Simulation& model);

}  // namespace thoughtgraph
