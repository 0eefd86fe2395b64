#pragma once

#include "../shared/grader.h"
#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planRanking(const Problem& problem);
Grader gradeRanking(const Field& input, const Field& expected);
std::optional<std::string> simulateRanking(Simulation& model);

}  // namespace thoughtgraph
