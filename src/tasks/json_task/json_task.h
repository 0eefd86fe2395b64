#pragma once

#include "../shared/problem.h"

/// A task that is only data: prompts with blanks, a stock reader, and a graph in which the model is the judge.
namespace thoughtgraph {

/// Throws an Error that names what is wrong in the definition. Gives the keys that an input must have.
std::vector<std::string> checkJsonTask(const Field& definition);

Task planJsonTask(const Field& definition, const Problem& problem);

}  // namespace thoughtgraph
