#pragma once

#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planSetIntersection(const Problem& problem);
std::optional<std::string> simulateSetIntersection(Simulation& model);

}  // namespace thoughtgraph
