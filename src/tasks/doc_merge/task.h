#pragma once

#include "../shared/grader.h"
#include "../shared/problem.h"
#include "../shared/simulation.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planDocMerge(const Problem& problem);
/// Gives a task that has its first state the graph and the code of `auto`.
void planAutoMerge(const Problem& problem, Task& task);
Grader gradeDocMerge(const Field& input, const Field& expected);
std::optional<std::string> simulateDocMerge(Simulation& model);

}  // namespace thoughtgraph
