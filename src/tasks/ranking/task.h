#pragma once

#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planRanking(const Problem& problem);
std::optional<std::string> simulateRanking(Simulation& model);

}  // namespace thoughtgraph
