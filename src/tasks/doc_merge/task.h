#pragma once

#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planDocMerge(const Problem& problem);
std::optional<std::string> simulateDocMerge(Simulation& model);

}  // namespace thoughtgraph
