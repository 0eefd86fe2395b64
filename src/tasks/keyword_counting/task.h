#pragma once

#include "../shared/grader.h"
#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planKeywordCounting(const Problem& problem);
Grader gradeKeywordCounting(const Field& input, const Field& expected);
std::optional<std::string> simulateKeywordCounting(Simulation& model);

}  // namespace thoughtgraph
