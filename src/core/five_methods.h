#pragma once

#include <memory>

#include "parser.h"
#include "prompter.h"
#include "step.h"

namespace thoughtgraph {

/// The paper's interface as a step: the purpose of each use picks one of the five pairs of methods.
NamedStep stepOfFiveMethods(std::shared_ptr<const Prompter> prompter, const std::shared_ptr<const Parser>& parser);

}  // namespace thoughtgraph
