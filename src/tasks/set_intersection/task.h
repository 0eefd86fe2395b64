#pragma once

#include "../shared/grader.h"
#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planSetIntersection(const Problem& problem);
Grader gradeSetIntersection(const Field& input, const Field& expected);
std::optional<std::string> simulateSetIntersection(Simulation& model);

}  // namespace thoughtgraph
