#pragma once

#include "../shared/grader.h"
#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planSorting(const Problem& problem);
Grader gradeSorting(const Field& input, const Field& expected);
std::optional<std::string> simulateSorting(Simulation& model);

}  // namespace thoughtgraph
