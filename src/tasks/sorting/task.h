#pragma once

#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planSorting(const Problem& problem);
std::optional<std::string> simulateSorting(Simulation& model);

}  // namespace thoughtgraph
