#pragma once

#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planKeywordCounting(const Problem& problem);
std::optional<std::string> simulateKeywordCounting(Simulation& model);

}  // namespace thoughtgraph
